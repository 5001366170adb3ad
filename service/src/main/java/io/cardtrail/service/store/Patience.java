package io.cardtrail.service.store;

/** Asked every few milliseconds while an answer is awaited. */
@FunctionalInterface
public interface Patience {
  boolean keepWaiting();
}
