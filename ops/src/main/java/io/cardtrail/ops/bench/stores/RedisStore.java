package io.cardtrail.ops.bench.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cardtrail.ops.bench.workloads.Ability;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.TransactionJson;
import io.cardtrail.service.ledger.Ledger;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.exceptions.JedisException;

/**
 * A Redis server of the benchmark's own, as a cache: a ready value a card and day, and one MGET.
 */
final class RedisStore implements Peer {
  private static final int TIMEOUT_MILLIS = 120_000;

  @Override
  public String name() {
    return "redis";
  }

  @Override
  public Set<Ability> abilities() {
    return Set.of(Ability.WHOLE_DAYS);
  }

  @Override
  public Closeable start(Site site) throws IOException {
    Path server = Executables.find("redis-server", "redis-server", List.of());
    Login login = Login.renew(site);
    Files.writeString(
        site.directory().resolve("redis.conf"),
        """
        bind 127.0.0.1
        port %s
        requirepass %s
        save ""
        """
            .formatted(login.port(), login.password().reveal()));
    ProcessBuilder command =
        new ProcessBuilder(server.toString(), "redis.conf").directory(site.directory().toFile());
    return new Program("redis-server", command, site.directory().resolve("redis.log"))
        .awaitReady(() -> accepts(login));
  }

  /** The one snapshot, so that the next run finds the data. */
  @Override
  public void afterLoading(Site site) throws IOException {
    Login login = Login.read(site);
    try (Jedis redis = new Jedis(address(login), settings(login))) {
      redis.save();
    }
  }

  @Override
  public Ledger connect(Site site, String datacenter) throws IOException {
    // With the default of 8 KiB, a large answer takes many times the system calls.
    System.setProperty("jedis.bufferSize.input", Integer.toString(128 * 1024));
    Login login = Login.read(site);
    ConnectionPoolConfig pool = new ConnectionPoolConfig();
    pool.setMaxTotal(64);
    pool.setMaxIdle(64);
    return new ReadyDays(new JedisPooled(address(login), settings(login), pool), datacenter);
  }

  private static boolean accepts(Login login) {
    try (Jedis redis = new Jedis(address(login), settings(login))) {
      return redis.ping().equals("PONG");
    } catch (JedisException starting) {
      return false;
    }
  }

  private static HostAndPort address(Login login) {
    return new HostAndPort("127.0.0.1", login.port());
  }

  private static JedisClientConfig settings(Login login) {
    return DefaultJedisClientConfig.builder()
        .password(login.password().reveal())
        .timeoutMillis(TIMEOUT_MILLIS)
        .build();
  }

  /** A value is a count of rows in four bytes, and then the rows as an answer shows them. */
  private static final class ReadyDays extends PeerLedger {
    private final JedisPooled redis;

    ReadyDays(JedisPooled redis, String datacenter) {
      super(datacenter);
      this.redis = redis;
    }

    @Override
    public Answer<Page> slice(SliceQuery query, Deadline deadline) {
      if (query.from() % Days.MILLIS != 0
          || query.to() % Days.MILLIS != 0
          || query.order() != Order.DESC
          || query.after() != null
          || query.knownAt() != Long.MAX_VALUE) {
        throw unable("slices other than whole days, newest first");
      }
      int endDay = Days.of(query.to());
      byte[][] keys = new byte[endDay - Days.of(query.from())][];
      for (int i = 0; i < keys.length; i++) {
        keys[i] = key(query.card(), endDay - 1 - i).getBytes(UTF_8);
      }
      List<ByteBuffer> runs = new ArrayList<>();
      int rows = 0;
      for (byte[] value : redis.mget(keys)) {
        if (value != null) {
          ByteBuffer run = ByteBuffer.wrap(value);
          rows += run.getInt();
          runs.add(run);
        }
      }
      if (rows > query.limit()) {
        throw unable("slices of several pages");
      }
      return answer(new Page(runs, null));
    }

    /** Only loading writes, so it may read, merge and replace under one lock. */
    @Override
    synchronized void insert(List<Transaction> rows, long recordedAt) {
      Map<String, List<Transaction>> days = new HashMap<>();
      rows.forEach(
          row ->
              days.computeIfAbsent(key(row.card(), row.day()), key -> new ArrayList<>()).add(row));
      byte[][] keys = days.keySet().stream().map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
      List<byte[]> stored = redis.mget(keys);
      List<byte[]> pairs = new ArrayList<>();
      for (List<Transaction> added : days.values()) {
        int index = pairs.size() / 2;
        SortedMap<Position, Recorded> day = new TreeMap<>(Comparator.reverseOrder());
        added.forEach(row -> day.put(row.position(), new Recorded(row, recordedAt, 0)));
        if (stored.get(index) != null) {
          decode(stored.get(index)).forEach(row -> day.put(row.transaction().position(), row));
        }
        pairs.add(keys[index]);
        pairs.add(encode(day));
      }
      redis.mset(pairs.toArray(byte[][]::new));
    }

    private static byte[] encode(SortedMap<Position, Recorded> day) {
      ByteArrayOutputStream value = new ByteArrayOutputStream();
      value.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(day.size()).array());
      for (Recorded row : day.values()) {
        if (value.size() > Integer.BYTES) {
          value.write(',');
        }
        value.writeBytes(TransactionJson.bytes(row));
      }
      return value.toByteArray();
    }

    /** No text in the benchmark's data holds a brace. */
    private static List<Recorded> decode(byte[] value) {
      List<Recorded> rows = new ArrayList<>();
      for (int at = Integer.BYTES; at < value.length; at++) {
        if (value[at] == '{') {
          rows.add(TransactionJson.read(value, at, value.length - at, 0));
        }
      }
      return rows;
    }

    private static String key(String card, int day) {
      return card + "/" + day;
    }
  }
}
