package io.cardtrail.service.http;

import io.cardtrail.service.domain.InvalidField;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.ledger.Status;
import java.util.List;
import java.util.Set;

/** One instance's status, and an operator's orders to it. Each answers with the status. */
final class InstanceResource {
  private final Operations operations;

  record Failover(String datacenter) {}

  InstanceResource(Operations operations) {
    this.operations = operations;
  }

  List<Route> routes() {
    return List.of(
        status("getStatus", "GET", "/v1/status")
            .summary("Read who is serving, and the state of the datacenters and the queue")
            .allow(Scope.READ, Scope.ADMIN)
            .to(call -> Reply.ok(operations.status())),
        status("holdFailover", "PUT", "/v1/failover")
            .summary("Serve from one datacenter until released")
            .body("Failover", TransactionReader.MAX_BYTES)
            .fails(ErrorCode.NOT_POSSIBLE, ErrorCode.INVALID_FIELD)
            .to(call -> after(() -> operations.holdFailover(datacenter(call)))),
        status("releaseFailover", "DELETE", "/v1/failover")
            .summary("Let the instance choose its datacenter again")
            .to(call -> after(operations::releaseFailover)),
        status("startDrain", "POST", "/v1/drain")
            .summary("Refuse writes, so that the journal runs empty")
            .to(call -> after(() -> operations.setDraining(true))),
        status("stopDrain", "DELETE", "/v1/drain")
            .summary("Take writes again")
            .to(call -> after(() -> operations.setDraining(false))));
  }

  private static Route.Builder status(String name, String method, String path) {
    return Route.of(name, method, path).answers(200, "Status", "This instance's status.");
  }

  private Reply after(Runnable order) {
    order.run();
    return Reply.ok(operations.status());
  }

  private String datacenter(Call call) {
    String name =
        new Fields(call.body()).allowOnly(Set.of("datacenter")).requiredText("datacenter");
    List<String> known =
        operations.status().datacenters().stream().map(Status.Datacenter::name).toList();
    if (!known.contains(name)) {
      throw new InvalidField("datacenter", "must be " + String.join(" or ", known));
    }
    return name;
  }
}
