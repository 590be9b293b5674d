# Scrapes Downrange, and loads its alerts. List every node itself, never a proxy in front of them.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard expect this job's name.
  - job_name: downrange
    static_configs:
      - targets: ["127.0.0.1:7420"]
    # With --token-file, give it a `read` token that has no prefix:
    # authorization:
    #   credentials_file: /etc/prometheus/downrange.token
    # With --tls-cert:
    # scheme: https
    # tls_config:
    #   ca_file: /etc/prometheus/downrange-ca.pem
