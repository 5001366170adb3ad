package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.cardtrail.service.domain.Spelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The keys of a file with lines {@code KEY scope,scope}. Only their hashes are kept and compared,
 * so the time that a look-up takes says nothing about a key.
 */
public final class ApiKeys {
  private static final Logger LOG = LoggerFactory.getLogger(ApiKeys.class);
  private static final String BEARER = "Bearer ";
  private static final Pattern KEY = Pattern.compile("[!-~]{16,}");
  private static final Splitter WORDS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(','))).omitEmptyStrings();

  private final Path file;
  private volatile Map<HashCode, Set<Scope>> scopesByHash;
  private volatile @Nullable String fault;

  /** A mistake is an {@link IllegalArgumentException} that names the line, never the key. */
  public ApiKeys(Path file) {
    this.file = file;
    this.scopesByHash = read(file);
  }

  /** The scopes of an Authorization header's key. */
  Set<Scope> scopesOf(@Nullable String authorization) {
    if (authorization == null
        || !authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      throw new Problem(ErrorCode.UNAUTHORIZED, "Send an API key as Authorization: Bearer KEY");
    }
    Set<Scope> scopes = scopesByHash.get(hash(authorization.substring(BEARER.length()).strip()));
    if (scopes == null) {
      throw new Problem(ErrorCode.UNAUTHORIZED, "The API key is not valid");
    }
    return scopes;
  }

  /** A broken file leaves the last good keys in force, so that a slip locks nobody out. */
  void reload() {
    try {
      Map<HashCode, Set<Scope>> latest = read(file);
      if (!latest.equals(scopesByHash)) {
        scopesByHash = latest;
        LOG.info("Loaded {} API keys", latest.size());
      }
      fault = null;
    } catch (IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      if (!message.equals(fault)) {
        LOG.error("{}; the previous keys stay in force", message);
      }
      fault = message;
    }
  }

  /** What is wrong with the file as it stands. */
  Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  private static Map<HashCode, Set<Scope>> read(Path file) {
    String where = "apiKeysFile " + file;
    List<String> lines;
    try {
      lines = Files.readAllLines(file, UTF_8);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(where + " does not exist", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(where + " cannot be read as UTF-8 text", e);
    }
    Map<HashCode, Set<Scope>> keys = new HashMap<>();
    for (int index = 0; index < lines.size(); index++) {
      List<String> words =
          WORDS.splitToStream(lines.get(index)).takeWhile(word -> !word.startsWith("#")).toList();
      if (!words.isEmpty()) {
        add(keys, words, where + ", line " + (index + 1));
      }
    }
    if (keys.isEmpty()) {
      throw new IllegalArgumentException(where + " has no key; a line is KEY read,write,admin");
    }
    return keys;
  }

  private static void add(Map<HashCode, Set<Scope>> keys, List<String> words, String where) {
    if (!KEY.matcher(words.get(0)).matches()) {
      throw new IllegalArgumentException(where + ": a key needs 16 or more ASCII characters");
    }
    Set<Scope> scopes = EnumSet.noneOf(Scope.class);
    for (String word : words.subList(1, words.size())) {
      scopes.add(Spelled.find(Scope.values(), word).orElseThrow(() -> badScopes(where)));
    }
    if (scopes.isEmpty()) {
      throw badScopes(where);
    }
    if (keys.put(hash(words.get(0)), scopes) != null) {
      throw new IllegalArgumentException(where + ": this key is listed twice");
    }
  }

  private static IllegalArgumentException badScopes(String where) {
    return new IllegalArgumentException(
        where + ": the key must be followed by some of read, write and admin");
  }

  private static HashCode hash(String key) {
    return Hashing.sha256().hashString(key, UTF_8);
  }
}
