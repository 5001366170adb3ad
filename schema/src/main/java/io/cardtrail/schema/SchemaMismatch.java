package io.cardtrail.schema;

/** The cluster is not as the configuration and this version expect. The message names the fix. */
public final class SchemaMismatch extends RuntimeException {
  SchemaMismatch(String message) {
    super(message);
  }
}
