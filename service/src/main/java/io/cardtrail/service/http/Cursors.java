package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.util.Base64;
import java.util.List;

/**
 * Opaque text that holds a few words. It needs no state and no secret, so any instance can read it,
 * and it grants nothing that plain parameters would not. A checksum ties it to its list.
 */
final class Cursors {
  private static final String VERSION = "1";

  private Cursors() {}

  /** No word may hold a space. */
  static String write(String list, List<String> words) {
    String content = String.join(" ", words);
    byte[] text = (checksum(list, content) + " " + content).getBytes(UTF_8);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text);
  }

  static List<String> read(String list, String cursor, int wordCount) {
    List<String> all;
    try {
      all = Splitter.on(' ').splitToList(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
    } catch (IllegalArgumentException e) {
      throw invalid();
    }
    List<String> words = all.subList(1, all.size());
    if (words.size() != wordCount || !all.get(0).equals(checksum(list, String.join(" ", words)))) {
      throw invalid();
    }
    return words;
  }

  static long number(String word) {
    Long number = Longs.tryParse(word);
    if (number == null) {
      throw invalid();
    }
    return number;
  }

  static Problem invalid() {
    return new Problem(
        ErrorCode.INVALID_CURSOR,
        "cursor must be the next of an earlier answer from this same path",
        Parameter.CURSOR.name());
  }

  private static String checksum(String list, String content) {
    return Hashing.crc32c().hashString(VERSION + " " + list + " " + content, UTF_8).toString();
  }
}
