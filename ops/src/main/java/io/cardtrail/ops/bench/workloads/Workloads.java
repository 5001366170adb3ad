package io.cardtrail.ops.bench.workloads;

import static io.cardtrail.ops.bench.workloads.Ability.DURABLE_WRITES;
import static io.cardtrail.ops.bench.workloads.Ability.FEATURES;
import static io.cardtrail.ops.bench.workloads.Ability.LOOKUPS;
import static io.cardtrail.ops.bench.workloads.Ability.PAGES;
import static io.cardtrail.ops.bench.workloads.Ability.WHOLE_DAYS;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.workloads.Dataset.Shape;
import io.cardtrail.ops.bench.workloads.Workload.Traffic;
import io.cardtrail.ops.bench.workloads.Workload.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The catalogue.
 *
 * @param cards in {@code window}; other sets of many cards are multiples of it
 * @param liveName names the cards that are both read and written, and so grow from run to run
 * @param runName names the cards that start empty in each run
 */
public record Workloads(int cards, long dataSeed, int endDay, String liveName, String runName) {
  public static final String LOOKUP_CARDS = "lookup";

  private static final List<String> EVERY_PEER = List.of("textbook", "postgres", "redis");
  private static final List<String> POSTGRES = List.of("postgres");
  private static final List<String> TEXTBOOK = List.of("textbook");

  private static final int READERS = 8;
  private static final int BULK_CLIENTS = 4;
  private static final int SWIPERS = 16;
  private static final int WRITERS = 64;

  private static final Traffic WINDOW = Traffic.reads(Scripts::window, READERS, WHOLE_DAYS);
  private static final Traffic LARGE_WINDOW =
      Traffic.reads(Scripts::window, BULK_CLIENTS, WHOLE_DAYS);

  /** Takes names of workloads and the groups {@code table}, {@code shapes} and {@code all}. */
  public List<Workload> select(List<String> names) {
    List<Workload> all = Stream.concat(table().stream(), shapes().stream()).toList();
    Map<String, List<Workload>> choices = new LinkedHashMap<>();
    all.forEach(workload -> choices.put(workload.name(), List.of(workload)));
    choices.put("table", table());
    choices.put("shapes", shapes());
    choices.put("all", all);
    Map<String, Workload> chosen = new LinkedHashMap<>();
    for (String name : names) {
      List<Workload> group = choices.get(name);
      if (group == null) {
        throw new CommandFailure(
            "there is no workload %s. Choose from %s."
                .formatted(name, String.join(", ", choices.keySet())));
      }
      group.forEach(workload -> chosen.put(workload.name(), workload));
    }
    return new ArrayList<>(chosen.values());
  }

  /** The headline comparisons. Those that only write come last, as they leave compaction behind. */
  private List<Workload> table() {
    Dataset large = large();
    Dataset cold = data("cold", Shape.MONTH, 10 * cards);
    Dataset imported = data("i" + runName, Shape.fixed(30, 1000), cards * 5 / 2);
    return List.of(
        of("window", "30 days of a random card", month(), WINDOW, EVERY_PEER),
        of("window-50k", "30 days of the card with 50,000 rows", large, LARGE_WINDOW, EVERY_PEER),
        of(
            "features",
            "The default features of a random card",
            month(),
            Traffic.reads(Scripts::features, READERS, FEATURES),
            POSTGRES),
        of(
            "features-50k",
            "The default features of the card with 50,000 rows",
            large,
            Traffic.reads(Scripts::features, BULK_CLIENTS, FEATURES),
            POSTGRES),
        of(
            "window-cold",
            "As window, with the hot tier off and ten times the cards",
            cold,
            WINDOW,
            POSTGRES,
            Trait.HOT_TIER_OFF),
        of(
            "window-50k-cold",
            "As window-50k, with the hot tier off",
            large,
            LARGE_WINDOW,
            POSTGRES,
            Trait.HOT_TIER_OFF),
        of(
            "window-live",
            "As window, with a tenth of the requests writes, some dated weeks back",
            live(),
            liveTraffic(1),
            POSTGRES),
        of(
            "swipe",
            "A score and then the write; the latency is the score's",
            live(),
            new Traffic(Scripts::swipe, SWIPERS, 1, Set.of(FEATURES, DURABLE_WRITES)),
            POSTGRES),
        of(
            "write",
            "Single writes to random cards",
            empty("w"),
            new Traffic(Scripts::write, WRITERS, 1, Set.of(DURABLE_WRITES)),
            List.of("textbook", "postgres"),
            Trait.SUSTAINED),
        of(
            "batch",
            "Batches of 1,000 writes to random cards; the rate is in rows",
            empty("b"),
            new Traffic(Scripts::batch, BULK_CLIENTS, Scripts.BATCH_ROWS, Set.of(DURABLE_WRITES)),
            POSTGRES,
            Trait.SUSTAINED),
        of(
            "import",
            "A CSV file in time order; the rate is in rows, the latency of first reads",
            imported,
            Traffic.reads(Scripts::window, 1, DURABLE_WRITES),
            POSTGRES,
            Trait.IMPORT));
  }

  /**
   * Shapes of data and requests that packing and caching might make slower than the plain layout.
   */
  private List<Workload> shapes() {
    return List.of(
        of(
            "page",
            "The newest 20 rows of a random card",
            month(),
            Traffic.reads(Scripts.slice("limit=20"), READERS, PAGES),
            TEXTBOOK),
        of(
            "ascending",
            "As window, oldest first",
            month(),
            Traffic.reads(Scripts.slice("order=asc&limit=" + Requests.MOST_ROWS), READERS, PAGES),
            TEXTBOOK),
        of(
            "deep-paging",
            "All 50 pages of the card with 50,000 rows, as one operation",
            large(),
            Traffic.reads(Scripts::everyPage, BULK_CLIENTS, PAGES),
            TEXTBOOK),
        of(
            "lookup",
            "A random transaction by its id",
            data(LOOKUP_CARDS, Shape.fixed(30, 100), cards),
            Traffic.reads(Scripts::lookup, READERS, LOOKUPS),
            TEXTBOOK),
        of(
            "one-day",
            "50,000 rows of one day",
            data("day", Shape.fixed(1, Requests.MOST_ROWS), 1),
            LARGE_WINDOW,
            TEXTBOOK),
        of(
            "decade",
            "10,000 rows over ten years",
            data("decade", Shape.fixed(3650, 10_000), 1),
            LARGE_WINDOW,
            TEXTBOOK),
        of(
            "many-cards",
            "As window, on 250 times the cards with 3 rows each",
            data("many", Shape.fixed(30, 3), 250 * cards),
            WINDOW,
            TEXTBOOK),
        of(
            "other-region",
            "As window, through the region that did not take the writes",
            month(),
            WINDOW,
            TEXTBOOK,
            Trait.OTHER_REGION),
        of(
            "both-regions",
            "As window-live, with each request sent to either region",
            live(),
            liveTraffic(2),
            TEXTBOOK,
            Trait.BOTH_REGIONS),
        of(
            "restart",
            "The first window after the front has restarted",
            month(),
            Traffic.reads(Scripts::window, 1, WHOLE_DAYS),
            TEXTBOOK,
            Trait.RESTART));
  }

  private static Traffic liveTraffic(int regions) {
    return new Traffic(Scripts.live(regions), READERS, 0.1, Set.of(DURABLE_WRITES));
  }

  private static Workload of(
      String name,
      String summary,
      Dataset data,
      Traffic traffic,
      List<String> peers,
      Trait... traits) {
    return new Workload(name, summary, data, traffic, peers, Set.of(traits));
  }

  private Dataset month() {
    return data("month", Shape.MONTH, cards);
  }

  private Dataset live() {
    return data(liveName, Shape.MONTH, cards);
  }

  private Dataset large() {
    return data("large", Shape.fixed(30, Requests.MOST_ROWS), 1);
  }

  private Dataset empty(String prefix) {
    return data(prefix + runName, Shape.fixed(1, 0), cards);
  }

  private Dataset data(String name, Shape shape, int size) {
    return new Dataset(name, shape, size, dataSeed, endDay);
  }
}
