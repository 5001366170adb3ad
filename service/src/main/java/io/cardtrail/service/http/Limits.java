package io.cardtrail.service.http;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.dropwizard.util.DataSize;
import org.jspecify.annotations.Nullable;

/**
 * How much one instance takes on before it answers 429: the {@code limits:} block of the
 * configuration. Reads and writes are counted apart, so that neither starves the other.
 *
 * @param reads slices, lookups and features being worked on at once
 * @param writes single writes being worked on at once
 * @param batches batches being worked on at once
 * @param transferMemory for the large bodies being received, and again for those being sent
 */
public record Limits(int reads, int writes, int batches, DataSize transferMemory) {
  public static final Limits DEFAULT = of(null, null, null, null);

  public Limits {
    if (reads < 1 || writes < 1 || batches < 1) {
      throw new IllegalArgumentException("limits: reads, writes and batches must be at least 1");
    }
    if (transferMemory.toBytes() < 1) {
      throw new IllegalArgumentException("limits.transferMemory must be more than 0B");
    }
  }

  @JsonCreator
  static Limits of(
      @JsonProperty("reads") @Nullable Integer reads,
      @JsonProperty("writes") @Nullable Integer writes,
      @JsonProperty("batches") @Nullable Integer batches,
      @JsonProperty("transferMemory") @Nullable DataSize transferMemory) {
    return new Limits(
        reads == null ? 256 : reads,
        writes == null ? 256 : writes,
        batches == null ? 16 : batches,
        transferMemory == null
            ? DataSize.bytes(Runtime.getRuntime().maxMemory() / 6)
            : transferMemory);
  }
}
