package io.cardtrail.ops.bench;

import io.cardtrail.ops.bench.load.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The first operation of a front that has just started, with no cache and no compiled code. */
record RestartTiming(Trial trial) {
  private static final int RESTARTS = 3;

  List<Result> run() throws IOException, InterruptedException {
    trial.prepare();
    List<Result> results = new ArrayList<>();
    for (Contender contender : trial.contenders()) {
      Tally firsts = new Tally();
      for (int turn = 0; turn < RESTARTS; turn++) {
        contender.home().restart();
        contender.awaitBacklog();
        firsts.add(trial.traffic(contender, turn).once(1));
        trial.say(contender, "restarted: " + Report.summary(firsts));
      }
      results.add(
          new Result(
              trial.workload(), contender.name(), firsts.perSecond(), new Tally(), firsts, 0));
    }
    return results;
  }
}
