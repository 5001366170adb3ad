package io.cardtrail.schema;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A password or key. Printing or serialising it gives a placeholder, never the value. */
public final class Secret {
  private final String value;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Secret(String value) {
    this.value = value;
  }

  public String reveal() {
    return value;
  }

  @JsonValue
  @Override
  public String toString() {
    return "[secret]";
  }
}
