package io.cardtrail.service.http;

import io.cardtrail.service.domain.Spelled;
import java.util.Locale;

/** What an API key may do. No scope includes another. */
enum Scope implements Spelled {
  READ,
  WRITE,
  ADMIN;

  @Override
  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }
}
