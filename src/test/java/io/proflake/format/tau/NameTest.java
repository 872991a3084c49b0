package io.proflake.format.tau;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          '  mix   layers  ';                             mix layers
          auto operator<=>(Cell);                         auto operator<=>(Cell)
          tiny() [THROTTLED];                             tiny()
          a [{a.c} {1,1}-{2,1}];                          a [{a.c} {1,1}-{2,1}]
          a [THROTTLED]   => b [THROTTLED];               a|b
          a => [CONTEXT] a => [SAMPLE] f;                 a|[CONTEXT] a|[SAMPLE] f
          a => [SUMMARY] f => [SAMPLE] f;                 a|[SAMPLE] f
          send [ <n> = <4> ];                             send|send [ <n> = <4> ]
          send [ <n> = <4> ] [ <m> = <5> ];               send|send [ <n> = <4> ] [ <m> = <5> ]
          a => send [ <n> = <4> ];                        a|send [ <n> = <4> ]
          at [ <anonymous> ];                             at [ <anonymous> ]
          a => [SUMMARY] f;                               ''
          [SUMMARY] f => [SAMPLE] f;                      ''
          a => [CALLSITE] b;                              ''
          [SAMPLE] f;                                     ''
          [CONTEXT] a;                                    ''
          [UNWIND] a.c.3;                                 ''
          """)
  void aNameDecidesWhereItsRowGoes(String written, String path) {
    assertThat(String.join("|", Name.route(written))).isEqualTo(path);
  }
}
