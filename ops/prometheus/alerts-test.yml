# Each case lists everything that fires, so an alert that fires wrongly fails the test too.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: blips, clients' mistakes and a few slow reads wake nobody
    interval: 1m
    input_series:
      - {series: 'up{job="cardtrail"}', values: 1 0 1x20}
      - {series: 'cardtrail_mode{mode="queued"}', values: 0 1 0x20}
      - {series: 'cardtrail_mode{mode="local"}', values: 1 0 1x20}
      - {series: 'cardtrail_datacenter_state{datacenter="dc1",state="down"}', values: 0 1 0x20}
      - {series: 'cardtrail_datacenter_state{datacenter="dc1",state="catching-up"}', values: 0 0 1x10 0x9}
      - {series: 'cardtrail_datacenter_nodes{datacenter="dc1"}', values: 3x22}
      - {series: 'cardtrail_datacenter_nodes_up{datacenter="dc1"}', values: 3 0 2 2 3x18}
      - {series: cardtrail_peer_lag_seconds, values: 1 60 1x20}
      - {series: cardtrail_queue_oldest_seconds, values: 0 70 0x20}
      - {series: cardtrail_queue_full, values: 0x22}
      - {series: cardtrail_queue_dead_letters, values: 0x22}
      - {series: cardtrail_conflicts_open, values: 0x22}
      - {series: cardtrail_failover_held, values: 1x22}
      - {series: 'cardtrail_requests_total{operation="read",datacenter="dc1",mode="local"}', values: 0+1000x22}
      - {series: 'cardtrail_failures_total{operation="write",status="422"}', values: 0+500x22}
      - {series: 'cardtrail_failures_total{operation="read",status="503"}', values: 0+5x22}
      - {series: cardtrail_reads_total, values: 0+1000x22}
      - {series: cardtrail_reads_over_budget_total, values: 0+5x22}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[21m])
        eval_time: 20m
        exp_samples: []

  - name: one datacenter is lost and the other is a node short
    interval: 1m
    input_series:
      - {series: 'cardtrail_datacenter_state{datacenter="dc1",state="down"}', values: 1x10}
      - {series: 'cardtrail_datacenter_state{datacenter="dc2",state="down"}', values: 0x10}
      - {series: 'cardtrail_datacenter_nodes{datacenter="dc1"}', values: 3x10}
      - {series: 'cardtrail_datacenter_nodes{datacenter="dc2"}', values: 3x10}
      - {series: 'cardtrail_datacenter_nodes_up{datacenter="dc1"}', values: 0x10}
      - {series: 'cardtrail_datacenter_nodes_up{datacenter="dc2"}', values: 2x10}
      - {series: cardtrail_peer_lag_seconds, values: 0+60x10}
      - {series: cardtrail_reads_total, values: 0+1000x10}
      - {series: cardtrail_reads_over_budget_total, values: 0+20x10}
    promql_expr_test:
      - expr: &firing count by (alertname, datacenter) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="CardtrailDatacenterDown",datacenter="dc1"}', value: 1}
          - {labels: '{alertname="CardtrailNodeDown",datacenter="dc2"}', value: 1}
          - {labels: '{alertname="CardtrailReplicationLag"}', value: 1}
          - {labels: '{alertname="CardtrailReadsOverBudget"}', value: 1}

  - name: no datacenter answers and the journal fills
    interval: 1m
    input_series:
      - {series: 'cardtrail_mode{mode="queued"}', values: 1x10}
      - {series: cardtrail_queue_oldest_seconds, values: 0+60x10}
      - {series: cardtrail_queue_full, values: 0x8 1 1}
      - {series: 'cardtrail_requests_total{operation="write",datacenter="none",mode="queued"}', values: 0+100x10}
      - {series: 'cardtrail_requests_total{operation="read",datacenter="none",mode="failed"}', values: 0+100x10}
      - {series: 'cardtrail_failures_total{operation="read",status="503"}', values: 0+100x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="CardtrailCannotServe"}', value: 1}
          - {labels: '{alertname="CardtrailRequestsFailing"}', value: 1}
          - {labels: '{alertname="CardtrailQueueStuck"}', value: 1}
          - {labels: '{alertname="CardtrailQueueFull"}', value: 1}

  - name: what an outage leaves for an operator
    interval: 1m
    input_series:
      - {series: 'up{job="cardtrail"}', values: 0x250}
      - {series: 'cardtrail_datacenter_state{datacenter="dc1",state="catching-up"}', values: 1x250}
      - {series: cardtrail_queue_dead_letters, values: 1x250}
      - {series: cardtrail_conflicts_open, values: 2x250}
      - {series: cardtrail_failover_held, values: 1x250}
    promql_expr_test:
      - expr: *firing
        eval_time: 250m
        exp_samples:
          - {labels: '{alertname="CardtrailInstanceDown"}', value: 1}
          - {labels: '{alertname="CardtrailCatchUpStuck",datacenter="dc1"}', value: 1}
          - {labels: '{alertname="CardtrailDeadLetters"}', value: 1}
          - {labels: '{alertname="CardtrailConflicts"}', value: 1}
          - {labels: '{alertname="CardtrailFailoverHeld"}', value: 1}
