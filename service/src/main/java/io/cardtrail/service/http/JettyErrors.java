package io.cardtrail.service.http;

import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Gives Jetty's own errors the API's form. Jetty's messages quote the request, so none is used. */
final class JettyErrors implements Request.Handler {
  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    ReplySender.send(Reply.of(status, problemFor(status)), response, callback);
    return true;
  }

  static Problem noSuchPath() {
    return new Problem(ErrorCode.NOT_FOUND, "No such path; " + OpenApi.PATH + " lists them all");
  }

  static Problem internal() {
    return new Problem(ErrorCode.INTERNAL_ERROR, "The service failed, and its log says why");
  }

  private static Problem problemFor(int status) {
    return switch (status) {
      case HttpStatus.NOT_FOUND_404 -> noSuchPath();
      case HttpStatus.METHOD_NOT_ALLOWED_405 ->
          new Problem(ErrorCode.METHOD_NOT_ALLOWED, "This path does not take this method");
      case HttpStatus.URI_TOO_LONG_414, HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431 ->
          new Problem(ErrorCode.TOO_LARGE, "The request's path and headers are too long");
      case HttpStatus.INTERNAL_SERVER_ERROR_500 -> internal();
      case HttpStatus.SERVICE_UNAVAILABLE_503 ->
          new Problem(ErrorCode.UNAVAILABLE, "This instance is stopping");
      default -> new Problem(ErrorCode.BAD_REQUEST, "The request's path or headers are malformed");
    };
  }
}
