package io.cardtrail.node;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.cassandra.service.CassandraDaemon;

/** A stock Cassandra node, plus the roles and the breakable link of a local cluster. */
public final class LocalNode extends CassandraDaemon {
  private final LinkFilter link;
  private final LocalRoles roles;

  private LocalNode(LinkFilter link, LocalRoles roles) {
    this.link = link;
    this.roles = roles;
  }

  /**
   * Takes the link file, the other datacenter's storage ports, the roles file and the node count.
   */
  public static void main(String[] args) {
    TimerSlack.fitTo(Integer.parseInt(args[3]));
    try {
      new LocalNode(new LinkFilter(Path.of(args[0]), args[1]), LocalRoles.read(Path.of(args[2])))
          .activate();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected void setup() {
    link.install();
    super.setup();
  }

  /** Runs before the CQL port opens, so the stock login never works. */
  @Override
  public void start() {
    roles.store();
    super.start();
  }
}
