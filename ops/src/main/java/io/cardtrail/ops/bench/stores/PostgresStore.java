package io.cardtrail.ops.bench.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.workloads.Ability;
import io.cardtrail.service.ledger.Ledger;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.Set;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL server of the benchmark's own, with a covering index and all data in memory. */
final class PostgresStore implements Peer {
  /** Enough for 64 writers to share their flushes. Readers take only as many as they are. */
  private static final int CONNECTIONS = 64;

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public Set<Ability> abilities() {
    return EnumSet.complementOf(EnumSet.of(Ability.REGIONS));
  }

  @Override
  public Closeable start(Site site) throws IOException, InterruptedException {
    Login login = Login.renew(site);
    PostgresServer server = new PostgresServer(site.directory());
    Program postgres = server.start(login, resource("postgres.conf"));
    PGSimpleDataSource source = source(login);
    postgres.awaitReady(() -> accepts(source));
    execute(site, resource("postgres.sql"));
    execute(site, "CREATE EXTENSION IF NOT EXISTS pg_prewarm; SELECT pg_prewarm('history')");
    return postgres;
  }

  /** The vacuum marks every page visible, which index-only scans need. */
  @Override
  public void afterLoading(Site site) throws IOException {
    execute(site, "VACUUM (ANALYZE, FREEZE) transactions");
    execute(site, "REINDEX INDEX history");
    execute(site, "SELECT pg_prewarm('history'); CHECKPOINT");
  }

  @Override
  public void erase(Path directory) throws IOException {
    PostgresServer.erase(directory);
  }

  @Override
  public Ledger connect(Site site, String datacenter) throws IOException {
    HikariConfig pool = new HikariConfig();
    pool.setDataSource(source(Login.read(site)));
    pool.setMaximumPoolSize(CONNECTIONS);
    return new PostgresLedger(new HikariDataSource(pool), datacenter);
  }

  private static PGSimpleDataSource source(Login login) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl("jdbc:postgresql://127.0.0.1:" + login.port() + "/postgres?sslmode=disable");
    source.setUser(PostgresServer.USER);
    source.setPassword(login.password().reveal());
    // Prepared on the server at first use, and with binary results from then on.
    source.setPrepareThreshold(1);
    source.setReWriteBatchedInserts(true);
    return source;
  }

  private static boolean accepts(PGSimpleDataSource source) {
    try (Connection connection = source.getConnection()) {
      return connection.isValid(0);
    } catch (SQLException starting) {
      return false;
    }
  }

  private static void execute(Site site, String sql) throws IOException {
    try (Connection connection = source(Login.read(site)).getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new CommandFailure("PostgreSQL: " + e.getMessage(), e);
    }
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(PostgresStore.class, name), UTF_8);
  }
}
