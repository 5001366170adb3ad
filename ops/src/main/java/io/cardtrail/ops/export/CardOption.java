package io.cardtrail.ops.export;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.service.domain.CardNumbers;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.InvalidField;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Narrows a command to one card. Not a picocli converter, whose errors can repeat the value. */
public final class CardOption {
  @Option(names = "--card", paramLabel = "TOKEN", description = "Only this card. Default: all.")
  private @Nullable String card;

  public @Nullable String token() {
    if (card == null) {
      return null;
    }
    if (CardNumbers.digitsOf(card).isPresent()) {
      throw new CommandFailure("--card takes a token, not a number. POST /v1/tokens gives it.");
    }
    try {
      return FieldRules.identifier("--card", card);
    } catch (InvalidField e) {
      throw new CommandFailure(e.getMessage() + ".", e);
    }
  }
}
