package io.cardtrail.service.store;

/**
 * The latest stamp of one lane on a card. A lane stamps a card one update after the other, so an
 * unchanged head means that the lane has changed no day.
 *
 * @param lane {@code writer/name}
 * @param day bears this stamp. Any other day that does was stamped before the head was written.
 */
public record Head(String lane, long stamp, int day) {

  public static String lane(String writer, String name) {
    return writer + "/" + name;
  }

  public String writer() {
    int slash = lane.lastIndexOf('/');
    return slash < 0 ? lane : lane.substring(0, slash);
  }
}
