package io.proflake.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.report.content.ReportJson;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Given both programs, Selenium downloads nothing. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  public Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless=new",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--window-size=1280,900",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    // With no list of allowed addresses, chromedriver listens on loopback only.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.get("about:blank");
    requests();
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    program
                        + " is not on the PATH. On Debian, install chromium and chromium-driver."))
        .toFile();
  }

  public ChromeDriver driver() {
    return driver;
  }

  public void open(Path page) {
    driver.get(page.toUri().toString());
  }

  /** Opens a page anew, with what follows the # of its address. */
  void open(Path page, String view) {
    driver.get("about:blank");
    driver.get(page.toUri() + "#" + view);
  }

  /** Sets the page's width in pixels, and the system's colour scheme: light or dark. */
  void emulate(int width, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  void emulatePhone() {
    emulate(390, "light");
    driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
  }

  void tap(Point place) {
    swipe(place, place);
  }

  /** Moves a finger slowly enough that the page stops when it is lifted. */
  void swipe(Point from, Point to) {
    touch("touchStart", from);
    for (int tenth = 1; tenth <= 15 && !from.equals(to); tenth++) {
      int part = Math.min(tenth, 10);
      touch("touchMove", from.moveBy((to.x - from.x) * part / 10, (to.y - from.y) * part / 10));
    }

    driver.executeCdpCommand(
        "Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
  }

  private void touch(String type, Point place) {
    driver.executeCdpCommand(
        "Input.dispatchTouchEvent",
        Map.of("type", type, "touchPoints", List.of(Map.of("x", place.x, "y", place.y))));
    nextFrame();
  }

  void nextFrame() {
    driver.executeAsyncScript("requestAnimationFrame(() => setTimeout(arguments[0]))");
  }

  /** In the window's pixels. */
  Point middleOf(String selector) {
    List<String> place =
        list(
            "const box = document.querySelector(arguments[0]).getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)",
            selector);
    return new Point(Integer.parseInt(place.get(0)), Integer.parseInt(place.get(1)));
  }

  /** The values of a script that returns an array, as text. */
  List<String> list(String script, Object... arguments) {
    return ((List<?>) driver.executeScript(script, arguments))
        .stream().map(String::valueOf).toList();
  }

  /** What axe-core finds wrong with the page: each rule with its first element. */
  List<String> accessibilityFaults() throws IOException {
    Properties webjar = new Properties();
    webjar.load(
        new StringReader(
            IOUtils.resourceToString(
                "/META-INF/maven/org.webjars.npm/axe-core/pom.properties", UTF_8)));
    driver.executeScript(
        IOUtils.resourceToString(
            "/META-INF/resources/webjars/axe-core/" + webjar.getProperty("version") + "/axe.min.js",
            UTF_8));
    return list(
        """
        return axe.run(document, {preload: false, resultTypes: ['violations']})
          .then(result => result.violations.map(fault => `${fault.id}: ${fault.nodes[0].html} ${fault.nodes[0].failureSummary}`));
        """);
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The texts of those matching elements that are shown. */
  public List<String> texts(String selector) {
    return list(
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
        selector);
  }

  /** Moves the mouse to the place in a chart that has these coordinates on its axes. */
  Actions pointAt(String chart, double x, double y) {
    Point place = placeIn(chart, x, y);
    return new Actions(driver).moveToLocation(place.x, place.y);
  }

  Point placeIn(String chart, double x, double y) {
    List<?> place =
        (List<?>)
            driver.executeScript(
                """
        const holder = document.getElementById(arguments[0]);
        holder.scrollIntoView({block: 'center'});
        const box = holder.getBoundingClientRect();
        const [x, y] = echarts.getInstanceByDom(holder).convertToPixel({xAxisIndex: 0, yAxisIndex: 0}, [arguments[1], arguments[2]]);
        return [box.left + x, box.top + y];
        """,
                chart,
                x,
                y);
    return new Point(((Number) place.get(0)).intValue(), ((Number) place.get(1)).intValue());
  }

  /** What the console has been told since the last call. */
  public List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::toString)
        // axe-core causes this hint when it measures a glyph.
        .filter(line -> !line.contains("willReadFrequently"))
        .toList();
  }

  /** The addresses requested since the last call. */
  List<String> requests() {
    return driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
        .map(entry -> ReportJson.read(entry.getMessage(), JsonNode.class).get("message"))
        .filter(message -> message.get("method").asText().equals("Network.requestWillBeSent"))
        .map(message -> message.at("/params/request/url").asText())
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
