package io.cardtrail.service.domain;

/** A field breaks its rule. The message states the rule and never repeats the value. */
public final class InvalidField extends RuntimeException {
  private final String field;

  /** The rule continues a sentence that starts with the field's name. */
  public InvalidField(String field, String rule) {
    super(field + " " + rule, null, false, false);
    this.field = field;
  }

  public String field() {
    return field;
  }
}
