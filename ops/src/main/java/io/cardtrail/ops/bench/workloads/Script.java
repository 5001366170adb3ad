package io.cardtrail.ops.bench.workloads;

import io.cardtrail.ops.bench.load.Client;
import java.io.IOException;
import java.util.SplittableRandom;

/**
 * One operation of a workload. Its choices come from {@code random} alone, so stores get the same.
 */
@FunctionalInterface
public interface Script {
  void run(Client client, Dataset data, SplittableRandom random) throws IOException;
}
