package io.cardtrail.ops.bench;

import io.cardtrail.ops.Main;
import io.cardtrail.ops.bench.load.Endpoint;
import io.cardtrail.ops.bench.load.Tally;
import io.cardtrail.ops.bench.stores.Program;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Requests;
import io.cardtrail.ops.bench.workloads.TimeOrderedCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code cardtrail import} as a user runs it, until the store has no backlog, and the first reads.
 */
record ImportTiming(Trial trial, Path directory) {
  private static final List<String> SMALL_HEAP = List.of("-Xmx256m", "-XX:+UseSerialGC");
  private static final int CARDS_READ = 200;

  List<Result> run() throws IOException, InterruptedException {
    Dataset data = trial.workload().data();
    Path file = directory.resolve("import.csv");
    Path warmUp = directory.resolve("import-warm-up.csv");
    long rows = TimeOrderedCsv.write(data, file);
    TimeOrderedCsv.write(data.renamed("w" + data.name(), Math.max(1, data.cards() / 10)), warmUp);
    Agreement agreement = new Agreement(trial.workload(), data, trial.seed(0, 0));
    List<Result> results = new ArrayList<>();
    for (Contender contender : trial.contenders()) {
      trial.say(contender, "warming up");
      load(contender, warmUp);
      trial.settle(contender);
      trial.say(contender, "importing " + rows + " rows");
      long start = System.nanoTime();
      load(contender, file);
      double perSecond = rows * 1e9 / (System.nanoTime() - start);
      Tally reads =
          contender
              .load(1, (client, card) -> client.send(Requests.window(data, (int) card)))
              .once(Math.min(CARDS_READ, data.cards()));
      trial.say(
          contender,
          Math.round(perSecond) + " rows a second; first reads: " + Report.summary(reads));
      agreement.check(contender);
      contender.store().afterLoading(contender.site());
      trial.settle(contender);
      results.add(new Result(trial.workload(), contender.name(), perSecond, new Tally(), reads, 0));
    }
    Files.delete(file);
    Files.delete(warmUp);
    return results;
  }

  private void load(Contender contender, Path file) throws IOException, InterruptedException {
    Endpoint front = contender.home().endpoint();
    ProcessBuilder command =
        Program.java(SMALL_HEAP, Main.class, "import", file.toString(), "--url", front.url());
    command.environment().put("CARDTRAIL_API_KEY", front.apiKey().reveal());
    try (Program importer = new Program("the import", command, directory.resolve("import.log"))) {
      importer.awaitSuccess();
    }
    contender.awaitBacklog();
  }
}
