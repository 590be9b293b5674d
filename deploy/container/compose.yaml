# One daemon and its Prometheus, published on this machine's loopback. Needs Compose 2.23 or later.
#
#   export DOWNRANGE_TOKEN=$(openssl rand -hex 24) METRICS_TOKEN=$(openssl rand -hex 24)
#   docker compose -f deploy/container/compose.yaml up --build
name: downrange

services:
  downrange:
    build: {context: ../.., dockerfile: deploy/container/Dockerfile}
    environment:
      DOWNRANGE_TOKEN_FILE: /tokens
    configs: [{source: tokens, target: /tokens}]
    volumes: ["worlds:/data"]
    ports: ["127.0.0.1:7420:7420", "127.0.0.1:7421:7421"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 5m
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v2.42.0
    configs: [{source: prometheus, target: /etc/prometheus/prometheus.yml}]
    volumes:
      - ../monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - series:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

configs:
  tokens:
    content: |
      ${DOWNRANGE_TOKEN:?set it to a long random secret} admin
      ${METRICS_TOKEN:?set it to another} read
  prometheus:
    content: |
      global: {scrape_interval: 15s, evaluation_interval: 15s}
      rule_files: [alerts.yml]
      scrape_configs:
        - job_name: downrange
          authorization: {credentials: "${METRICS_TOKEN}"}
          static_configs: [{targets: ["downrange:7420"]}]

volumes:
  worlds:
  series:
