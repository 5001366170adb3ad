package io.cardtrail.ops.bench;

import io.cardtrail.ops.bench.load.Tally;
import io.cardtrail.ops.bench.workloads.Workload;

/**
 * One store on one workload.
 *
 * @param closedLoop gave the throughput; empty where a workload has no such loop
 * @param latency gave the percentiles
 * @param offeredPerSecond the open loop's operations a second; zero where there is none
 */
record Result(
    Workload workload,
    String store,
    double perSecond,
    Tally closedLoop,
    Tally latency,
    double offeredPerSecond) {

  long errors() {
    return closedLoop.errors() + latency.errors();
  }
}
