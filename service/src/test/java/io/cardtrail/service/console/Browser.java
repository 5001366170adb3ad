package io.cardtrail.service.console;

import com.google.common.base.Splitter;
import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, found on the PATH. Elements are named by CSS selectors. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1440,1100",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    driver = new ChromeDriver(service, options);
  }

  private static File onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(directory -> Path.of(directory, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    program + " is not on the PATH: apt install chromium chromium-driver"))
        .toFile();
  }

  /** Retries assertions until they hold, as the page changes on its own time. */
  static void eventually(Runnable assertions) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() - deadline > 0) {
          throw notYet;
        }
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      }
    }
  }

  /** Opens the address as a new tab would, with nothing remembered. */
  void open(String url) {
    if (driver.getCurrentUrl().startsWith("http")) {
      run("sessionStorage.clear()");
    }
    driver.get(url);
  }

  void reload() {
    driver.navigate().refresh();
  }

  void click(String selector) {
    find(selector).click();
  }

  void type(String selector, CharSequence... keys) {
    find(selector).clear();
    press(selector, keys);
  }

  void press(String selector, CharSequence... keys) {
    find(selector).sendKeys(keys);
  }

  void answerDialog(boolean yes) {
    if (yes) {
      driver.switchTo().alert().accept();
    } else {
      driver.switchTo().alert().dismiss();
    }
  }

  /** The text of each match that is not hidden. */
  List<String> texts(String selector) {
    return strings(
        "return [...document.querySelectorAll(arguments[0])]"
            + ".filter(node => node.checkVisibility()).map(node => node.innerText)",
        selector);
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  List<String> strings(String script, Object... arguments) {
    return ((List<?>) run(script, arguments)).stream().map(String::valueOf).toList();
  }

  /** Uncaught errors and policy violations since the last call. A refused request is neither. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .filter(message -> !(message.contains("/v1/") && message.contains("Failed to load")))
        .toList();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
