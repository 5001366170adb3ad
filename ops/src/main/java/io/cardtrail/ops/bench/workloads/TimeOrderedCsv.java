package io.cardtrail.ops.bench.workloads;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.Timestamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A data set as a processor would export it: all cards mixed, oldest first, in major units. */
public final class TimeOrderedCsv {
  /** Stands for a row while sorting, at a tenth of its size. */
  private record Place(long occurredAt, int card, int number) {}

  private TimeOrderedCsv() {}

  /** Returns the number of rows. */
  public static long write(Dataset data, Path file) throws IOException {
    List<Place> places = new ArrayList<>();
    for (int card = 0; card < data.cards(); card++) {
      int rows = data.rowCount(card);
      for (int number = 0; number < rows; number++) {
        places.add(new Place(data.row(card, number).occurredAt(), card, number));
      }
    }
    places.sort(Comparator.comparingLong(Place::occurredAt));
    try (CsvWriter csv = CsvWriter.builder().build(file)) {
      csv.writeRecord(
          "id",
          "card",
          "occurredAt",
          "amount",
          "currency",
          "type",
          "status",
          "channel",
          "merchantId",
          "country",
          "latitude",
          "longitude");
      places.forEach(place -> write(csv, data.row(place.card(), place.number())));
    }
    return places.size();
  }

  private static void write(CsvWriter csv, Transaction row) {
    Channel channel = row.channel();
    Location place = row.location();
    csv.writeRecord(
        row.id(),
        row.card(),
        Timestamps.format(row.occurredAt()),
        // Every currency of the data has cents.
        BigDecimal.valueOf(row.amount(), 2).toPlainString(),
        row.currency(),
        row.type().text(),
        row.status().text(),
        channel == null ? "" : channel.text(),
        row.merchantId(),
        row.country(),
        place == null ? "" : Double.toString(place.latitude()),
        place == null ? "" : Double.toString(place.longitude()));
  }
}
