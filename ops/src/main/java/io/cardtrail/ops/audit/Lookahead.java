package io.cardtrail.ops.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** Walks sorted results one run at a time. */
final class Lookahead<T> implements Iterator<T> {
  private final PeekingIterator<T> rest;

  Lookahead(Iterator<T> items) {
    this.rest = Iterators.peekingIterator(items);
  }

  @Override
  public boolean hasNext() {
    return rest.hasNext();
  }

  @Override
  public T next() {
    return requireNonNull(rest.next());
  }

  T peek() {
    return requireNonNull(rest.peek());
  }

  boolean nextIs(Predicate<T> wanted) {
    return hasNext() && wanted.test(peek());
  }

  List<T> takeWhile(Predicate<T> wanted) {
    List<T> run = new ArrayList<>();
    while (nextIs(wanted)) {
      run.add(next());
    }
    return run;
  }
}
