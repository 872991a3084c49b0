package io.proflake.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.SmallWorkSuite;
import io.proflake.report.Browser;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/**
 * From PETSc logs to the browser, through the reference lake's report. In the made-up study of the
 * fixtures, MatMult scales ideally, and VecDot takes 2 s on 4 ranks and 8 s on 64.
 */
class PetscStudyIT extends SmallWorkSuite {
  @Test
  void theEventThatDoesNotScaleIsFoundThoughEventsHaveOnlyInclusiveMaxima() throws IOException {
    try (Browser browser = new Browser()) {
      browser.driver().manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
      browser.open(Reference.get().lake().resolveSibling("lake-report/index.html"));
      browser.find("#ranking").findElement(By.partialLinkText("strong-study")).click();
      String id =
          browser
              .driver()
              .findElement(By.xpath("//section[contains(h2, 'strong-study')]"))
              .getDomAttribute("id");

      assertThat(browser.texts("[data-table=" + id + "-strong] td:nth-child(6)"))
          .containsExactly("100.0%", "86.8%", "42.2%");
      assertThat(browser.texts("[data-table=" + id + "-strong-timers] td.name"))
          .contains("VecDot")
          .doesNotContain("MatMult", "MatAssemblyEnd");
      browser.find("#" + id + "-efficiency").sendKeys(Keys.END);
      assertThat(browser.find("#" + id + "-efficiency .tip").getText())
          .containsSubsequence("Scale 64", "42.2%", "VecDot", "1.6%");

      browser.find("#" + id).findElement(By.partialLinkText("jet.n64.log")).click();
      assertThat(browser.find("#timers .lead").getText()).contains("maxima over the ranks");
      assertThat(browser.texts("#timers tbody tr"))
          .anyMatch(row -> row.matches("(?s)\\s*VecDot.*8\\.00.*inclusive, maximum.*4\\.00.*"));
      assertThat(browser.console()).isEmpty();
    }
  }
}
