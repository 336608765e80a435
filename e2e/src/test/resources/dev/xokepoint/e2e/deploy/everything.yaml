# Every optional part of the chart, on top of deploy/helm/example-values.yaml.
adminUrl: https://admin.example.com
otlpEndpoint: http://collector:4318
settings: {MAX_REQUEST_BYTES: 8388608}
pep:
  ingress: {enabled: true, className: public, tlsSecret: public-tls}
pdp:
  authzen: true
catalog:
  ingress: {enabled: true}
audit:
  env: [{name: OTEL_LOGS_EXPORTER, value: none}]
monitoring:
  podMonitor: {enabled: true}
  prometheusRule: {enabled: true}
  dashboard: {enabled: true}
# Each peer is a pod with its own name for a component, by which the test knows it.
networkPolicy:
  agents: [{podSelector: {matchLabels: {app.kubernetes.io/component: agents}}}]
  administrators: [{podSelector: {matchLabels: {app.kubernetes.io/component: administrators}}}]
  gateways: [{podSelector: {matchLabels: {app.kubernetes.io/component: gateways}}}]
  prometheus: [{podSelector: {matchLabels: {app.kubernetes.io/component: prometheus}}}]
  database: [{podSelector: {matchLabels: {app.kubernetes.io/component: database}}}]
  openfga: [{podSelector: {matchLabels: {app.kubernetes.io/component: openfga}}}]
  dns: [{podSelector: {matchLabels: {app.kubernetes.io/component: dns}}}]
  servers: [{to: [{podSelector: {matchLabels: {app.kubernetes.io/component: servers}}}], ports: [{port: 443}]}]
  issuers: [{to: [{podSelector: {matchLabels: {app.kubernetes.io/component: issuers}}}], ports: [{port: 443}]}]
  facts: [{to: [{podSelector: {matchLabels: {app.kubernetes.io/component: facts}}}], ports: [{port: 443}]}]
  stores: [{to: [{podSelector: {matchLabels: {app.kubernetes.io/component: stores}}}], ports: [{port: 443}]}]
  collector: [{to: [{podSelector: {matchLabels: {app.kubernetes.io/component: collector}}}], ports: [{port: 4318}]}]
