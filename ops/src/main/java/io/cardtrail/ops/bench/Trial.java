package io.cardtrail.ops.bench;

import com.google.common.hash.Hashing;
import io.cardtrail.ops.bench.load.LoadGenerator;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Workload;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** One workload on some running stores, with the steps that every way of timing them shares. */
record Trial(
    Workload workload, List<Contender> contenders, Settings settings, Consumer<String> progress) {
  private static final int PROBE_CARDS = 2;

  void say(Contender contender, String step) {
    progress.accept(workload.name() + ", " + contender.name() + ": " + step);
  }

  /** Loads what is missing, and checks that the stores answer alike. */
  void prepare() throws IOException, InterruptedException {
    Dataset data = workload.data();
    // Stores take writes at different rates, so cards that were timed no longer agree.
    Dataset probe =
        workload.writes()
            ? data.renamed("p" + Long.toUnsignedString(seed(-1, 0), 36), PROBE_CARDS)
            : data;
    Agreement agreement = new Agreement(workload, probe, seed(-1, 1));
    for (Contender contender : contenders) {
      contender.awaitBacklog();
      Loader loader = new Loader(contender.home().endpoint());
      boolean loaded =
          loader.ensure(
              data, done -> say(contender, "loaded " + done + " of " + data.cards() + " cards"));
      loader.ensure(probe, done -> {});
      contender.awaitBacklog();
      if (loaded) {
        contender.store().afterLoading(contender.site());
        settle(contender);
      }
      agreement.check(contender);
    }
    progress.accept(workload.name() + ": the answers agree");
  }

  /**
   * The workload's traffic. In one turn, every store gets the same operations in the same order.
   */
  LoadGenerator traffic(Contender contender, int turn) {
    return contender.load(
        workload.traffic().connections(),
        (client, number) ->
            workload
                .traffic()
                .script()
                .run(client, workload.data(), new SplittableRandom(seed(turn, number))));
  }

  /** Waits for what the store does in the background, so that no other store pays for it. */
  void settle(Contender contender) throws InterruptedException {
    contender.awaitBacklog();
    if (!Machine.awaitIdle(settings.settle()) && !settings.settle().isZero()) {
      say(contender, "the machine is still busy, which may distort the figures");
    }
  }

  long seed(int turn, long number) {
    return Hashing.murmur3_128()
        .newHasher()
        .putLong(settings.seed())
        .putUnencodedChars(workload.name())
        .putInt(turn)
        .putLong(number)
        .hash()
        .asLong();
  }
}
