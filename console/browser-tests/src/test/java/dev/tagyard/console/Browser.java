package dev.tagyard.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tagyard.app.testing.Api;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebDriver.Window;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * What a person does and sees. Each step waits until it can be taken. A test fails if the browser
 * logs an error or a warning, as it does for a breach of the Content-Security-Policy.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {
  private static final String CONTROL_NAMED =
      """
      const within = document.querySelector("dialog[open]") ?? document;
      return [...within.querySelectorAll("a, button, summary, [type=checkbox], [type=radio], [role=option]")].find(
        (it) => [it.ariaLabel, it.title, it.innerText.trim().split("\\n")[0]].includes(arguments[0])
          && it.ariaDisabled !== "true" && !it.disabled);
      """;
  private static final String TEXTS =
      """
      return [...document.querySelectorAll(arguments[0])]
        .map((it) => it.innerText.replace(/\\s+/g, " ").trim());
      """;

  private static final String KEEP_NOTICES =
      """
      window.noticed = new Set();
      new MutationObserver(() =>
        document.querySelectorAll(".notice").forEach((it) => noticed.add(it.innerText.trim())),
      ).observe(document.body, { subtree: true, childList: true, characterData: true });
      """;

  private static final String HOLD_WRITES =
      """
      const send = fetch;
      const released = new Promise((resolve) => (window.releaseWrites = resolve));
      window.fetch = (url, options) =>
        options.method === "GET" ? send(url, options) : released.then(() => send(url, options));
      """;
  private static final String KEEP_DOWNLOAD =
      """
      window.URL.createObjectURL = (file) => ((window.saved = file), "");
      HTMLAnchorElement.prototype.click = () => {};
      window.saved = null;
      """;
  private static final String SAVED_TEXT =
      "return saved?.arrayBuffer().then((it) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(it))";

  private final Set<Integer> expectedRefusals = new HashSet<>();
  private RemoteWebDriver driver;

  @Override
  public void beforeEach(ExtensionContext context) {
    driver =
        context
            .getRoot()
            .getStore(Namespace.GLOBAL)
            .computeIfAbsent(Chromium.class, type -> Chromium.start(), Chromium.class)
            .driver();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    script("if (location.protocol === 'http:') sessionStorage.clear()");
    driver.get("about:blank");
    assertThat(complaints()).as("what the browser logged").isEmpty();
  }

  /** What was logged since this was last asked, without the refusals that the test expects. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(
            message ->
                expectedRefusals.stream()
                    .noneMatch(status -> message.contains("responded with a status of " + status)))
        .toList();
  }

  /** The browser logs each reply with this status, which this test asks for on purpose. */
  void expectRefusal(int status) {
    expectedRefusals.add(status);
  }

  void open(Api api, String path) {
    open(api.server() + "/#/" + api.tenant() + "/" + path);
  }

  void open(String address) {
    driver.get(address);
    script(KEEP_NOTICES);
  }

  void reload() {
    driver.navigate().refresh();
    script(KEEP_NOTICES);
  }

  void back() {
    driver.navigate().back();
  }

  /** Takes steps while the page's writes are held back, as on a slow network. */
  void whileWritesWait(Runnable steps) {
    script(HOLD_WRITES);
    steps.run();
    script("releaseWrites()");
  }

  /** Takes steps in a window of this width. */
  void inWindowOf(int width, Runnable steps) {
    Window window = driver.manage().window();
    Dimension before = window.getSize();
    window.setSize(new Dimension(width, before.getHeight()));
    try {
      steps.run();
    } finally {
      window.setSize(before);
    }
  }

  /** Waits until one element ends before the other begins, down the page. */
  void seesAbove(String upper, String lower) {
    eventually(
        () -> {
          Rectangle first = driver.findElement(By.cssSelector(upper)).getRect();
          Rectangle second = driver.findElement(By.cssSelector(lower)).getRect();
          assertThat(first.getY() + first.getHeight()).as(upper).isLessThan(second.getY());
        });
  }

  String address() {
    return driver.getCurrentUrl();
  }

  /** Clicks the control with this text or label: in the dialog, if one is open. */
  void press(String name) {
    eventually(
        () -> {
          Object control = script(CONTROL_NAMED, name);
          assertThat(control).as("a control named %s", name).isNotNull();
          ((WebElement) control).click();
        });
  }

  /** Presses a dialog's button, and waits for the dialog to close. */
  void confirm(String name) {
    press(name);
    sees("dialog[open]");
  }

  /** Presses a button, and gives the text of the file that it saves. */
  String download(String name) {
    script(KEEP_DOWNLOAD);
    press(name);
    eventually(() -> assertThat(script("return saved !== null")).isEqualTo(true));
    return (String) script(SAVED_TEXT);
  }

  /** Sets a field whose keys depend on the browser, such as a date's. */
  void fill(String field, String value) {
    eventually(
        () ->
            script(
                "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                field(field),
                value));
  }

  /** Waits until the field with this name has this value. */
  void holds(String field, String value) {
    eventually(() -> assertThat(field(field).getDomProperty("value")).isEqualTo(value));
  }

  /** Replaces the text of the field with this name. */
  void type(String field, CharSequence... keys) {
    eventually(() -> field(field).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE));
    WebElement element = field(field);
    for (CharSequence key : keys) {
      element.sendKeys(
          key); // Apart, so that the page can render in between, as it does for a person.
    }
  }

  /** Types wherever the focus is. */
  void keys(CharSequence... keys) {
    for (CharSequence key : keys) {
      driver.switchTo().activeElement().sendKeys(key);
    }
  }

  void choose(String field, String value) {
    eventually(() -> field(field).findElement(By.cssSelector("[value='" + value + "']")).click());
  }

  void upload(Path file) {
    eventually(() -> driver.findElement(By.cssSelector("[type=file]")).sendKeys(file.toString()));
  }

  /** Waits until the elements that a selector finds have exactly these texts. */
  void sees(String selector, String... texts) {
    eventually(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
  }

  /** Waits until an element that a selector finds has all these parts in its text. */
  void reads(String selector, String... parts) {
    eventually(
        () ->
            assertThat(texts(selector))
                .as(selector)
                .anySatisfy(text -> assertThat(text).contains(parts)));
  }

  /** Waits until a notice has said this. It may have faded since. */
  void wasTold(String text) {
    eventually(
        () -> assertThat(String.valueOf(script("return [...noticed].join()"))).contains(text));
  }

  private List<String> texts(String selector) {
    return ((List<?>) script(TEXTS, selector)).stream().map(String::valueOf).toList();
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  static void eventually(ThrowingRunnable step) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(40))
        .atMost(Duration.ofSeconds(45))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(step);
  }

  private WebElement field(String name) {
    return driver.findElement(By.name(name));
  }
}
