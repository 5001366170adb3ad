package io.cardtrail.ops.bench.workloads;

/** What a workload needs of a store. Every store takes batches, since that is how it is loaded. */
public enum Ability {
  /** Slices of whole days, newest first, that fit one page. */
  WHOLE_DAYS,
  /** Any slice, in either order and in pages. */
  PAGES,
  LOOKUPS,
  FEATURES,
  /** Writes that are on disk before they are acknowledged. */
  DURABLE_WRITES,
  /** A front in each datacenter. */
  REGIONS
}
