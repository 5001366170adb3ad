package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user says about a file. Where an option is absent, the file has to show the answer. */
final class ImportOptions {
  enum DateOrder {
    DMY,
    MDY,
    YMD
  }

  enum DecimalMark {
    POINT,
    COMMA
  }

  enum Negative {
    PURCHASE,
    REFUND
  }

  enum Units {
    MAJOR,
    MINOR
  }

  @Option(
      names = "--map",
      paramLabel = "FIELD=COLUMN",
      description =
          "Take a field from a column. A+B joins columns, and FIELD= leaves the field out. Besides"
              + " a transaction's fields there are debit, credit and attributes.NAME.")
  List<String> maps = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "FIELD=VALUE",
      description = "Give every row the same value.")
  List<String> constants = new ArrayList<>();

  @Option(
      names = "--value",
      paramLabel = "FIELD:WORD=VALUE",
      description = "Read a word of the file as another value, as in channel:moto=online.")
  List<String> translations = new ArrayList<>();

  @Option(
      names = "--currency",
      paramLabel = "CODE",
      description = "The currency of rows that name none.")
  @Nullable String currency;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of times that name none, such as Europe/Paris. Default: UTC.")
  ZoneId zone = ZoneId.of("UTC");

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "Whether the day, the month or the year comes first in 01/02/24.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--negative",
      paramLabel = "purchase|refund",
      description = "What a negative amount is. Default: refund, unless most are negative.")
  @Nullable Negative negative;

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "The decimal mark, for amounts such as 1,250.")
  @Nullable DecimalMark decimalMark;

  @Option(
      names = "--units",
      paramLabel = "major|minor",
      description = "Whether amounts are in euros or in cents. Default: major.")
  @Nullable Units units;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding. Default: UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description =
          "Where bad rows go. Default: a new NAME.rejects.jsonl in the current directory.")
  @Nullable Path rejects;
}
