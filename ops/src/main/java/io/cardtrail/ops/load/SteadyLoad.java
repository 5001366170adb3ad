package io.cardtrail.ops.load;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends sample requests on schedule, to each region in turn, without waiting for answers. */
final class SteadyLoad {
  /** For each region, so that a frozen one does not stop the traffic to the other. */
  private static final int MAX_IN_FLIGHT = 256;

  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int REPORT_EVERY_SECONDS = 5;

  private record Region(ApiClient api, Semaphore room) {}

  private final List<Region> regions;
  private final SampleRequests requests = new SampleRequests();
  private final Tally tally = new Tally();
  private volatile @Nullable CommandFailure keyRefused;

  SteadyLoad(List<ApiClient> apis) {
    regions = apis.stream().map(api -> new Region(api, new Semaphore(MAX_IN_FLIGHT))).toList();
  }

  /** Returns once every request has ended. */
  Tally run(int rate, int seconds, Consumer<String> progress) throws InterruptedException {
    long startNanos = System.nanoTime();
    for (long sent = 0; sent < (long) rate * seconds && keyRefused == null; sent++) {
      TimeUnit.NANOSECONDS.sleep(startNanos + (long) (1e9 * sent / rate) - System.nanoTime());
      if (sent > 0 && sent % ((long) rate * REPORT_EVERY_SECONDS) == 0) {
        progress.accept(sent / rate + " s: " + tally);
      }
      send(regions.get((int) (sent % regions.size())));
    }
    for (Region region : regions) {
      region.room().acquire(MAX_IN_FLIGHT);
    }
    if (keyRefused != null) {
      throw keyRefused;
    }
    return tally;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The permit's return tells that it has ended.
  private void send(Region region) {
    ApiClient api = region.api();
    if (!region.room().tryAcquire()) {
      tally.countFailed("not sent while " + api.url() + " was behind");
      return;
    }
    api.http()
        .sendAsync(requests.next(api).timeout(TIMEOUT).build(), BodyHandlers.discarding())
        // The request's own timeout ends with the headers, and a service can freeze after them.
        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete(
            (answer, failure) -> {
              count(api, answer);
              region.room().release();
            });
  }

  private void count(ApiClient api, @Nullable HttpResponse<Void> answer) {
    if (answer == null) {
      tally.countFailed("without an answer from " + api.url());
    } else if (answer.statusCode() / 100 == 2) {
      tally.countServed(answer.headers().firstValue("Cardtrail-Mode").orElse("served"));
    } else if (answer.statusCode() == 401 || answer.statusCode() == 403) {
      keyRefused = new CommandFailure(api.url() + " wants a key with the read and write scopes.");
    } else {
      tally.countFailed("with status " + answer.statusCode());
    }
  }
}
