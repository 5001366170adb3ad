package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The text of the file to import, which may be gzipped. */
record InputFile(Path path, Charset encoding) {
  static final int MAX_LINE_CHARS = 1 << 20;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int BYTE_ORDER_MARK = 0xFEFF;
  private static final int OPENING_LINES = 5;
  private static final Pattern JSON_ARRAY = Pattern.compile("\\[\\s*(\\{.*)?");

  InputFile {
    if (!Files.exists(path)) {
      throw new CommandFailure(path + " does not exist.");
    }
    if (!Files.isRegularFile(path)) {
      throw new CommandFailure(
          path
              + " is not a regular file. An import reads its input more than once: save it first.");
    }
    if (!Files.isReadable(path)) {
      throw new CommandFailure("You have no permission to read " + path + ".");
    }
  }

  BufferedReader open() throws IOException {
    InputStream bytes = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    try {
      bytes.mark(2);
      boolean gzipped = (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      bytes.reset();
      InputStream plain = gzipped ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
      BufferedReader text =
          new BufferedReader(new BoundedLines(new InputStreamReader(plain, encoding.newDecoder())));
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /** Looks past the first line, which may be a comment or be damaged. */
  boolean startsLikeJson() {
    try (BufferedReader text = open()) {
      var opening =
          text.lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .limit(OPENING_LINES)
              .toList();
      if (opening.isEmpty()) {
        throw new CommandFailure(path + " is empty.");
      }
      if (JSON_ARRAY.matcher(opening.get(0)).matches() || opening.get(0).equals("{")) {
        throw new CommandFailure(
            path
                + " is one JSON document. Import reads JSON Lines, one object a line: jq -c '.[]'"
                + " makes that of an array.");
      }
      return opening.stream().anyMatch(line -> line.startsWith("{\"") || line.startsWith("{ \""));
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(Objects.requireNonNull(e.getCause()));
    }
  }

  CommandFailure failure(IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return new CommandFailure(
          path
              + " is not "
              + encoding
              + " text. Name its encoding, such as --encoding windows-1252 or --encoding UTF-16;"
              + " save a workbook as CSV first.");
    }
    if (cause instanceof EOFException || cause instanceof ZipException) {
      return new CommandFailure(path + " is a damaged or incomplete gzip file.");
    }
    return new CommandFailure("Cannot read " + path + ": " + cause.getMessage(), cause);
  }

  /** Keeps a file without line ends from filling the heap. */
  private static final class BoundedLines extends FilterReader {
    private int lineChars;

    BoundedLines(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      int count = super.read(into, offset, length);
      for (int at = offset; at < offset + count; at++) {
        lineChars = into[at] == '\n' || into[at] == '\r' ? 0 : lineChars + 1;
        if (lineChars > MAX_LINE_CHARS) {
          throw new IOException("a line is longer than " + MAX_LINE_CHARS + " characters.");
        }
      }
      return count;
    }
  }
}
