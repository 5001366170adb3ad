package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail status}. */
@Command(name = "status", description = "Shows the local cluster's addresses and processes.")
public final class StatusCommand implements Runnable {
  @Mixin private ClusterDirectory directory;
  @Spec private CommandSpec spec;

  @Option(names = "--json", description = "Prints JSON, with an API key that has every scope.")
  private boolean json;

  @Override
  public void run() {
    LocalCluster cluster = directory.running();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(json(cluster).toPrettyString());
      return;
    }
    for (Member member : cluster.shape().members()) {
      String address =
          member instanceof Node node
              ? "CQL " + Member.address(node.cqlPort())
              : cluster.url(member.datacenter()).toString();
      String pid = cluster.pid(member).map(number -> "pid " + number).orElse("");
      out.printf("%-14s %-8s %-24s %s%n", member.name(), state(cluster, member), address, pid);
    }
    out.printf("%-14s %s%n", "link", state(cluster.link()));
  }

  private static ObjectNode json(LocalCluster cluster) {
    ObjectNode status = JsonNodeFactory.instance.objectNode();
    status.put("apiKey", cluster.apiKey().reveal()).put("link", state(cluster.link()));
    for (Service service : cluster.shape().services()) {
      String name = service.datacenter();
      ObjectNode datacenter =
          status
              .withArray("datacenters")
              .addObject()
              .put("name", name)
              .put("url", cluster.url(name).toString())
              .put("adminUrl", cluster.adminUrl(name).toString())
              .put("servicePid", cluster.pid(service).orElse(null));
      for (Node node : cluster.shape().nodesOf(name)) {
        datacenter
            .withArray("nodes")
            .addObject()
            .put("name", node.name())
            .put("cql", Member.address(node.cqlPort()))
            .put("pid", cluster.pid(node).orElse(null))
            .put("state", state(cluster, node));
      }
    }
    return status;
  }

  private static String state(LocalCluster cluster, Member member) {
    Child child = cluster.child(member);
    if (child.isRunning()) {
      return child.isFrozen() ? "frozen" : "running";
    }
    return child.hasDied() ? "died" : "stopped";
  }

  private static String state(Link link) {
    if (link.isCut()) {
      return "cut";
    }
    return link.delayMs() == 0 ? "healthy" : "delayed " + link.delayMs() + " ms each way";
  }
}
