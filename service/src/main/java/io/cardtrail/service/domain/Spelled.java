package io.cardtrail.service.domain;

import java.util.Optional;

/** A constant with one spelling, shared by the API and the tables. */
public interface Spelled {
  String text();

  static <T extends Spelled> Optional<T> find(T[] choices, String text) {
    for (T choice : choices) {
      if (choice.text().equals(text)) {
        return Optional.of(choice);
      }
    }
    return Optional.empty();
  }
}
