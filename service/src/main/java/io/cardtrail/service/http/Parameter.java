package io.cardtrail.service.http;

/** Something that a route reads from the path, the query or a header, and how OpenAPI shows it. */
record Parameter(Place in, String name, String type, String description) {
  enum Place {
    PATH,
    QUERY,
    HEADER
  }

  static final Parameter CARD =
      path("card", "A card token. POST /v1/tokens gives a card number's token.");
  static final Parameter ID = path("id", "The transaction's id.");
  static final Parameter CURSOR = query("cursor", "The previous answer's `next`.");
  static final Parameter KNOWN_AT =
      query("knownAt", "Use only what was recorded by then. It replaces now in the defaults.");
  static final Parameter DEADLINE =
      header("Cardtrail-Deadline-Ms", "Give up with 504 this long after the request arrived.")
          .typed("integer");

  static Parameter path(String name, String description) {
    return new Parameter(Place.PATH, name, "string", description);
  }

  static Parameter query(String name, String description) {
    return new Parameter(Place.QUERY, name, "string", description);
  }

  static Parameter header(String name, String description) {
    return new Parameter(Place.HEADER, name, "string", description);
  }

  Parameter typed(String jsonType) {
    return new Parameter(in, name, jsonType, description);
  }

  Problem refuse(String rule) {
    return Problem.invalidParameter(name, rule);
  }
}
