# Alert rules for Cardtrail. docs/monitoring.md says what to do about each.
# Test: promtool test rules alerts-test.yml
groups:
  - name: cardtrail
    rules:
      - alert: CardtrailInstanceDown
        expr: up{job="cardtrail"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The instance does not answer, and writes in its journal wait for it."

      - alert: CardtrailCannotServe
        expr: cardtrail_mode{mode="queued"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "No datacenter can answer. Reads fail and writes are queued."

      - alert: CardtrailRequestsFailing
        expr: |
          sum without (operation, status) (rate(cardtrail_failures_total{status=~"429|5.."}[5m]))
            / sum without (operation, datacenter, mode) (rate(cardtrail_requests_total[5m])) > 0.01
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of requests get a 429 or a 5xx."

      - alert: CardtrailQueueFull
        expr: cardtrail_queue_full == 1
        labels: {severity: critical}
        annotations:
          summary: "The journal has no room, so writes are refused."

      - alert: CardtrailDatacenterDown
        expr: cardtrail_datacenter_state{state="down"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.datacenter }} gives no quorum. One more loss stops reads."

      - alert: CardtrailDeadLetters
        expr: cardtrail_queue_dead_letters > 0
        labels: {severity: critical}
        annotations:
          summary: "Acknowledged writes cannot be stored. See /v1/dead-letters."

      - alert: CardtrailReadsOverBudget
        expr: rate(cardtrail_reads_over_budget_total[5m]) / rate(cardtrail_reads_total[5m]) > 0.01
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of reads take longer than the read budget."

      - alert: CardtrailNodeDown
        expr: |
          cardtrail_datacenter_nodes_up < cardtrail_datacenter_nodes
            unless ignoring (state) cardtrail_datacenter_state{state="down"} == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A Cassandra node of {{ $labels.datacenter }} is down."

      - alert: CardtrailCatchUpStuck
        expr: cardtrail_datacenter_state{state="catching-up"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.datacenter }} has not caught up. /v1/status says what it waits for."

      - alert: CardtrailReplicationLag
        expr: cardtrail_peer_lag_seconds > 30
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Reads may miss over 30 s of the other region's writes."

      - alert: CardtrailQueueStuck
        expr: cardtrail_queue_oldest_seconds > 60
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "A write has waited over a minute with this disk as its only copy."

      - alert: CardtrailConflicts
        expr: cardtrail_conflicts_open > 0
        labels: {severity: warning}
        annotations:
          summary: "An id was accepted with two contents. See /v1/conflicts."

      - alert: CardtrailFailoverHeld
        expr: cardtrail_failover_held == 1
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: "An operator's failover has not been released."
