package io.cardtrail.ops.bench;

import com.google.common.collect.Lists;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.load.LoadGenerator;
import io.cardtrail.ops.bench.load.Tally;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Requests;
import io.cardtrail.ops.bench.workloads.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Throughput in a closed loop, then latency in an open loop at one rate for all stores. */
final class SteadyTiming {
  /** A new JVM has everything still to compile. */
  private static final int FIRST_WARM_UP_FACTOR = 3;

  /** Larger sets are there to be mostly untouched. */
  private static final int MOST_CARDS_READ_AHEAD = 10_000;

  private interface Turn {
    Tally run(Contender contender, LoadGenerator traffic, Duration length)
        throws InterruptedException;
  }

  private final Trial trial;
  private final Workload workload;
  private final List<Contender> contenders;
  private int turns;

  SteadyTiming(Trial trial) {
    this.trial = trial;
    this.workload = trial.workload();
    this.contenders = trial.contenders();
  }

  List<Result> run() throws IOException, InterruptedException {
    trial.prepare();
    for (Contender contender : contenders) {
      warm(contender);
    }
    List<Tally> closed = inTurns("closed loop", this::closedLoop);
    Tally slowest = Collections.min(closed, Comparator.comparingDouble(Tally::perSecond));
    if (slowest.perSecond() == 0) {
      String store = contenders.get(closed.indexOf(slowest)).name();
      throw new CommandFailure(
          "%s: every operation on %s failed: %s"
              .formatted(workload.name(), store, slowest.firstError()));
    }
    double rate = trial.settings().load() * slowest.perSecond();
    List<Tally> open =
        inTurns("open loop", (contender, traffic, length) -> traffic.openLoop(rate, length));
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < contenders.size(); i++) {
      double perSecond = closed.get(i).perSecond() * Math.max(1, workload.traffic().rowsWritten());
      results.add(
          new Result(
              workload, contenders.get(i).name(), perSecond, closed.get(i), open.get(i), rate));
    }
    return results;
  }

  private void warm(Contender contender) throws InterruptedException {
    trial.say(contender, "warming up");
    Dataset data = workload.data();
    if (data.cards() <= MOST_CARDS_READ_AHEAD) {
      int regions = contender.fronts().size();
      contender
          .load(
              2,
              (client, n) ->
                  client.send(Requests.window(data, (int) n / regions).through((int) n % regions)))
          .once((long) data.cards() * regions);
      trial.settle(contender);
    }
    Duration length = trial.settings().warmUp();
    for (FrontProcess front : contender.fronts()) {
      if (front.takeFirstWarmUp()) {
        length = trial.settings().warmUp().multipliedBy(FIRST_WARM_UP_FACTOR);
      }
    }
    trial.traffic(contender, 0).closedLoop(length);
    trial.settle(contender);
  }

  private Tally closedLoop(Contender contender, LoadGenerator traffic, Duration length)
      throws InterruptedException {
    Tally tally = traffic.closedLoop(length);
    if (workload.is(Workload.Trait.SUSTAINED)) {
      tally.addElapsed(contender.awaitBacklog());
    }
    return tally;
  }

  /** Two turns each, the second in reverse order, so that a drifting machine favours no store. */
  private List<Tally> inTurns(String step, Turn turn) throws InterruptedException {
    List<Tally> totals = contenders.stream().map(contender -> new Tally()).toList();
    Duration half = trial.settings().length().dividedBy(2);
    for (List<Contender> order : List.of(contenders, Lists.reverse(contenders))) {
      turns++;
      for (Contender contender : order) {
        Tally tally = turn.run(contender, trial.traffic(contender, turns), half);
        totals.get(contenders.indexOf(contender)).add(tally);
        trial.say(contender, step + ": " + Report.summary(tally));
        trial.settle(contender);
      }
    }
    return totals;
  }
}
