global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: xokepoint
    scheme: https
    tls_config:
      ca_file: /run/secrets/ca.pem
    authorization:
      credentials_file: /run/secrets/metrics-token
    static_configs:
      - {targets: ["pep:9464"], labels: {component: pep}}
      - {targets: ["pdp:9464"], labels: {component: pdp}}
      - {targets: ["catalog:9464"], labels: {component: catalog}}
      - {targets: ["audit:9464"], labels: {component: audit}}
