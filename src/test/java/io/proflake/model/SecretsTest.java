package io.proflake.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ./app --db-password=hunter2 -n 4        | ./app --db-password=*** -n 4
          ./app --db-password 1234 -n 4           | ./app --db-password *** -n 4
          ./app --password -Sb7 -n 4              | ./app --password *** -n 4
          ./app --token -xkcd -n 4                | ./app --token *** -n 4
          ./app --password "two words" -n 4       | ./app --password *** -n 4
          ./app -api_key abc123 in.dat            | ./app -api_key *** in.dat
          GH_TOKEN=abc AWS_SECRET_ACCESS_KEY=a/b  | GH_TOKEN=*** AWS_SECRET_ACCESS_KEY=***
          amr.secret = abc n = 4                  | amr.secret = *** n = 4
          {"apiKey": "abc", "n": 4}               | {"apiKey": ***, "n": 4}
          https://me:p@ss@example.org/a.git       | https://***@example.org/a.git
          s3://id:ab/cd@bucket/x                  | s3://***@bucket/x
          https://abc123@example.org/a?n=4        | https://***@example.org/a?n=4
          https://example.org/a?token=12ab        | https://example.org/a?token=***
          -H 'Authorization: Bearer abcdefgh.12'  | -H 'Authorization: Bearer ***'
          """)
  void aCredentialInATextIsMasked(String text, String masked) {
    assertThat(Secrets.masked(text)).isEqualTo(masked);
    assertThat(Secrets.masked(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "./sort --key_size=large --key 128 --token=4096 --keys a",
        "./app --no-password --verbose",
        "./app --ask-password -n 4 -sort_key -ksp_type cg",
        "Key::hash(int)",
        "Expected key=value lines",
        "the key to it",
        "http://example.org:8080/pkg@1.2"
      })
  void otherTextStays(String text) {
    assertThat(Secrets.masked(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "CI_JOB_TOKEN, two words, ***",
    "db.password, 1234, ***",
    "key, 128, 128",
    "key_size, large, large",
    "token, '', ''",
    "command, app --secret=x, app --secret=***"
  })
  void aParamIsMaskedByItsKey(String key, String value, String masked) {
    assertThat(Secrets.masked(key, value)).isEqualTo(masked);
  }
}
