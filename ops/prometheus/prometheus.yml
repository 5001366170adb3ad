# A Prometheus configuration for Cardtrail. List the admin port of every service instance.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: cardtrail # CardtrailInstanceDown selects by this name.
    metrics_path: /prometheus
    static_configs:
      - targets: ["127.0.0.1:8081"]
