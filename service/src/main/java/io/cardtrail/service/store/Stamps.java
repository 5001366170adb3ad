package io.cardtrail.service.store;

import java.util.HashMap;
import java.util.Map;

/**
 * The latest stamp of each writer. A writer is {@code instance@datacenter}. It draws a stamp only
 * after that datacenter has acknowledged its rows, so a stamp vouches for them there.
 */
public record Stamps(Map<String, Long> byWriter) {
  public static final Stamps NONE = new Stamps(Map.of());

  public Stamps {
    byWriter = Map.copyOf(byWriter);
  }

  public static String writer(String instance, String datacenter) {
    return instance + "@" + datacenter;
  }

  public boolean covers(String writer, long stamp) {
    Long own = byWriter.get(writer);
    return own != null && own >= stamp;
  }

  /** Whether data kept under these stamps has all that {@code other} vouches for. */
  public boolean covers(Stamps other) {
    for (Map.Entry<String, Long> entry : other.byWriter.entrySet()) {
      if (!covers(entry.getKey(), entry.getValue())) {
        return false;
      }
    }
    return true;
  }

  public Stamps with(String writer, long stamp) {
    if (byWriter.isEmpty()) {
      return new Stamps(Map.of(writer, stamp));
    }
    Map<String, Long> raised = new HashMap<>(byWriter);
    raised.merge(writer, stamp, Math::max);
    return new Stamps(raised);
  }

  public boolean nameOnly(String datacenter) {
    String suffix = writer("", datacenter);
    return byWriter.keySet().stream().allMatch(writer -> writer.endsWith(suffix));
  }
}
