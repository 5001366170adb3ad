package io.cardtrail.ops.bench;

import java.time.Duration;

/**
 * What the user chose for a run.
 *
 * @param length of the closed loop, and of the open loop, for each store
 * @param settle the longest wait for an idle machine
 * @param load the open loop's rate, as a share of the slowest store's throughput
 */
record Settings(
    Duration length, Duration warmUp, Duration settle, double load, int cards, long seed) {}
