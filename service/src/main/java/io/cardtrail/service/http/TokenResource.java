package io.cardtrail.service.http;

import io.cardtrail.service.domain.CardTokens;
import java.util.List;
import java.util.Set;

/** Gives a client that has only a card's number the token to use in paths. */
final class TokenResource {
  private final CardTokens tokens;

  record Card(String card) {}

  TokenResource(CardTokens tokens) {
    this.tokens = tokens;
  }

  List<Route> routes() {
    return List.of(
        Route.of("getToken", "POST", "/v1/tokens")
            .summary("Turn a card number into its token")
            .allow(Scope.READ, Scope.WRITE)
            .body("Card", TransactionReader.MAX_BYTES)
            .answers(200, "Card", "The token. A token that was sent comes back unchanged.")
            .fails(ErrorCode.INVALID_FIELD)
            .to(this::token));
  }

  private Reply token(Call call) {
    String card = new Fields(call.body()).allowOnly(Set.of("card")).requiredText("card");
    return Reply.ok(new Card(tokens.tokenOf(card)));
  }
}
