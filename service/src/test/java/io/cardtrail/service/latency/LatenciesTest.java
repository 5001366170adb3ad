package io.cardtrail.service.latency;

import static io.cardtrail.service.domain.Mode.FAILOVER;
import static io.cardtrail.service.domain.Mode.LOCAL;
import static io.cardtrail.service.latency.Operation.FEATURES;
import static io.cardtrail.service.latency.Operation.READ;
import static io.cardtrail.service.latency.Operation.WRITE;
import static io.cardtrail.service.latency.Window.FIVE_MINUTES;
import static io.cardtrail.service.latency.Window.ONE_HOUR;
import static io.cardtrail.service.latency.Window.ONE_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.latency.LatencyReport.Figures;
import io.cardtrail.service.latency.LatencyTimeline.CurvePoint;
import io.cardtrail.service.latency.LatencyTimeline.ModeTimeline;
import io.cardtrail.service.latency.LatencyTimeline.StepFigures;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class LatenciesTest {
  private static final long START_MS = Instant.parse("2027-01-02T12:00:00Z").toEpochMilli();
  private static final long MS = 1_000_000;

  private final AtomicLong nowMs = new AtomicLong(START_MS);
  private final MetricRegistry metrics = new MetricRegistry();
  private final Latencies latencies =
      new Latencies(metrics, Duration.ofMillis(120), () -> Instant.ofEpochMilli(nowMs.get()));

  @Test
  void percentilesAreWithinOnePercentOfTheSortedDurations() {
    long[] nanos =
        new Random(7)
            .doubles(20_000)
            .mapToLong(u -> (long) (MS * Math.exp(8 * u)))
            .sorted()
            .toArray();
    for (int i = 0; i < nanos.length; i++) {
      latencies.record(READ, "dc1", LOCAL, nanos[i]);
      if (i % 1000 == 0) {
        pass(1);
      }
    }

    Figures figures = latencies.report(ONE_MINUTE).series().get(0);
    assertThat(figures.count()).isEqualTo(20_000);
    assertThat(figures.p50Ms() * MS).isCloseTo((double) nanos[9_999], withinPercentage(1));
    assertThat(figures.p90Ms() * MS).isCloseTo((double) nanos[17_999], withinPercentage(1));
    assertThat(figures.p99Ms() * MS).isCloseTo((double) nanos[19_799], withinPercentage(1));
    assertThat(figures.p999Ms() * MS).isCloseTo((double) nanos[19_979], withinPercentage(1));
    assertThat(figures.maxMs() * MS).isCloseTo((double) nanos[19_999], withinPercentage(1));
  }

  @Test
  void keepsOperationsDatacentersAndModesApart() {
    latencies.record(READ, "dc1", LOCAL, MS);
    latencies.record(READ, "dc1", LOCAL, MS);
    latencies.record(READ, "dc2", FAILOVER, MS);
    latencies.recordQueued(WRITE, MS);
    latencies.recordFailure(READ, 503, MS);

    assertThat(latencies.report(ONE_MINUTE).series())
        .extracting(Figures::operation, Figures::datacenter, Figures::mode, Figures::count)
        .containsExactly(
            tuple("read", "dc1", "local", 2L),
            tuple("read", "dc2", "failover", 1L),
            tuple("read", "none", "failed", 1L),
            tuple("write", "none", "queued", 1L));
  }

  @Test
  void aRequestLeavesEachWindowWhenItsTimeIsUp() {
    latencies.record(READ, "dc1", LOCAL, MS);
    pass(60);
    assertThat(counts()).containsExactly(1L, 1L, 1L);
    pass(1);
    assertThat(counts()).containsExactly(0L, 1L, 1L);
    pass(241);
    assertThat(counts()).containsExactly(0L, 0L, 1L);
    pass(3318);
    assertThat(counts()).containsExactly(0L, 0L, 0L);
  }

  @Test
  void holdsABoundedNumberOfStepsEvenWhenTheClockIsSetBack() {
    for (int second = 0; second < 1000; second++) {
      latencies.record(READ, "dc1", LOCAL, MS);
      pass(second == 500 ? -86_400 : 1);
    }
    assertThat(count(ONE_MINUTE)).isEqualTo(60);
  }

  @Test
  void readersNeitherLoseNorRepeatWhatWritersRecord() throws InterruptedException {
    Runnable writing =
        () -> {
          for (int i = 0; i < 50_000; i++) {
            latencies.record(READ, "dc1", LOCAL, i * 100L);
          }
        };
    List<Thread> writers = Stream.generate(() -> new Thread(writing)).limit(4).toList();
    writers.forEach(Thread::start);
    for (int second = 0; second < 50; second++) {
      pass(1);
      latencies.report(ONE_MINUTE);
    }
    for (Thread writer : writers) {
      writer.join();
    }
    assertThat(counts()).containsOnly(200_000L);
  }

  @Test
  void absurdDurationsAreCountedAtTheEdges() {
    latencies.record(READ, "dc1", LOCAL, -5);
    latencies.record(READ, "dc1", LOCAL, Long.MAX_VALUE);

    Figures figures = latencies.report(ONE_HOUR).series().get(0);
    assertThat(figures.p50Ms()).isEqualTo(0.001);
    assertThat(figures.maxMs()).isCloseTo(3_600_000, withinPercentage(1));
  }

  @Test
  void encodedHistogramsMerge() throws DataFormatException {
    latencies.record(READ, "dc1", LOCAL, 2 * MS);
    latencies.record(READ, "dc2", FAILOVER, 300 * MS);

    Histogram merged = new Histogram(3);
    for (Figures figures : latencies.report(ONE_MINUTE).series()) {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(figures.histogram()));
      merged.add(Histogram.decodeFromCompressedByteBuffer(bytes, 0));
    }
    assertThat(merged.getTotalCount()).isEqualTo(2);
    assertThat(merged.getMaxValue()).isCloseTo(300_000, withinPercentage(1));
  }

  @Test
  void onlyReadsCountAgainstTheBudget() {
    assertThat(latencies.report(ONE_MINUTE).readsOverBudget()).isZero();
    latencies.record(READ, "dc1", LOCAL, 5 * MS);
    latencies.record(READ, "dc1", LOCAL, 120 * MS);
    latencies.record(FEATURES, "dc2", FAILOVER, 122 * MS);
    latencies.recordFailure(READ, 504, 900 * MS);
    latencies.record(WRITE, "dc1", LOCAL, 900 * MS);

    assertThat(latencies.report(ONE_MINUTE).readsOverBudget()).isEqualTo(0.5);
    assertThat(metrics.counter("cardtrail.reads").getCount()).isEqualTo(4);
    assertThat(metrics.counter("cardtrail.reads.over.budget").getCount()).isEqualTo(2);
  }

  @Test
  void theTimelineJoinsTheChosenOperationsStepByStep() {
    latencies.record(READ, "dc1", LOCAL, 2 * MS);
    latencies.record(FEATURES, "dc1", LOCAL, 8 * MS);
    latencies.record(WRITE, "dc1", LOCAL, 500 * MS);
    pass(3);
    latencies.record(READ, "dc1", LOCAL, 4 * MS);
    latencies.record(READ, "dc2", FAILOVER, 40 * MS);

    List<ModeTimeline> modes = latencies.timeline(ONE_MINUTE, Set.of(READ, FEATURES)).modes();
    assertThat(modes).extracting(ModeTimeline::mode).containsExactly("failover", "local");
    ModeTimeline local = modes.get(1);
    assertThat(local.steps())
        .extracting(StepFigures::startMs, StepFigures::count, step -> Math.round(step.p99Ms()))
        .containsExactly(tuple(START_MS, 2L, 8L), tuple(START_MS + 3000, 1L, 4L));
    assertThat(local.curve())
        .extracting(CurvePoint::ms)
        .map(ms -> Math.round(ms))
        .isSorted()
        .startsWith(2L)
        .endsWith(8L);
  }

  private void pass(int seconds) {
    nowMs.addAndGet(seconds * 1000L);
    latencies.advance();
  }

  private List<Long> counts() {
    return List.of(count(ONE_MINUTE), count(FIVE_MINUTES), count(ONE_HOUR));
  }

  private long count(Window window) {
    return latencies.report(window).series().stream().mapToLong(Figures::count).sum();
  }
}
