package io.cardtrail.service.http;

/** The OpenAPI 3 description of a list of routes. */
final class OpenApi {
  static final String PATH = "/openapi.json";

  private OpenApi() {}
}
