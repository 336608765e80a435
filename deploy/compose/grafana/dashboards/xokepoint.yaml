apiVersion: 1
providers:
  - {name: Xokepoint, type: file, options: {path: /etc/grafana/dashboards}}
