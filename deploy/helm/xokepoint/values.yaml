image:
  # Required: where you pushed the image of deploy/Dockerfile.
  repository: ""
  # Default: the chart's appVersion. A digest wins over it.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: the gateway's URL as agents and browsers see it. Tokens name it, so it should never change.
publicUrl: ""
# The admin API's URL as people see it. Default: that of `kubectl port-forward`.
adminUrl: ""

# Required: a Secret made from the keys.env of deploy/keys. The chart generates no key.
keysSecret: ""

database:
  # Required.
  host: ""
  port: 5432
  name: xokepoint
  user: xokepoint
  # Required: a Secret, and its key.
  password: {secret: "", key: password}
  # `disable` needs tls.mode: mesh.
  sslMode: verify-full
  # A ConfigMap whose ca.crt is the server's authority. Default: the JDK's authorities and caConfigMap.
  caConfigMap: ""

openfga:
  # Required. Name a headless Service, and the PDP spreads its requests over the instances.
  host: ""
  httpPort: 8080
  grpcPort: 8081
  # `false` needs tls.mode: mesh.
  tls: true
  # Required: the Secret that holds the preshared key.
  key: {secret: "", key: key}

# A ConfigMap whose ca.crt holds the private authorities of OpenFGA, servers, issuers, facts and stores.
caConfigMap: ""

tls:
  # certManager: cert-manager issues each service's certificate.
  # secrets: each service's tlsSecret holds tls.crt, tls.key (PKCS#8) and ca.crt.
  # mesh: the services speak in the clear, and your mesh must encrypt all of their traffic.
  mode: certManager
  # An issuer that fills in ca.crt, such as {kind: ClusterIssuer, name: internal}. Default: an authority of the release's own.
  issuerRef: {}

clusterDomain: cluster.local

drain:
  # How long a pod that is leaving still takes calls, while its callers learn of it.
  delaySeconds: 10
  # How long its running calls may then take. Raise it with a server's `limits.total`.
  seconds: 300

# Where traces and records go, such as http://collector.monitoring:4318.
otlpEndpoint: ""

# These apply to every service, and each service takes the same keys for itself.
# `settings` are those of docs/running.md without their prefix, such as {LOG_LEVEL: debug}. `env` is as in a container.
settings: {}
env: []
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""

# Set the numbers to null where the cluster assigns them, as OpenShift does.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}

# The heap may take half of the memory limit. `replicas` counts only where there is no autoscaler.
pep:
  replicas: 2
  autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 20, cpuPercent: 60}
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}
  tlsSecret: ""
  # A kubernetes.io/tls Secret with another certificate for the gateway, where agents reach it with no Ingress between.
  httpsSecret: ""
  service: {type: ClusterIP, annotations: {}}
  # For the host of publicUrl. The controller must speak HTTPS to the pods, buffer no answer and wait 5 minutes for one.
  ingress: {enabled: false, className: "", annotations: {}, tlsSecret: ""}

pdp:
  replicas: 2
  autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 20, cpuPercent: 60}
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 1Gi}
  tlsSecret: ""
  # Serves AuthZEN on port 8082, optionally with another certificate.
  authzen: false
  httpsSecret: ""

catalog:
  replicas: 2
  resources:
    requests: {cpu: 250m, memory: 2Gi}
    limits: {memory: 2Gi}
  tlsSecret: ""
  # As for the gateway, these are for the admin API and the host of adminUrl.
  httpsSecret: ""
  service: {type: ClusterIP, annotations: {}}
  ingress: {enabled: false, className: "", annotations: {}, tlsSecret: ""}

audit:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  tlsSecret: ""

# Runs before an install or upgrade, so that a migration which fails leaves the old pods serving.
migrate:
  enabled: true
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 512Mi}

# All traffic is denied but that between the services, and what is listed here. An empty list opens nothing.
networkPolicy:
  enabled: true
  # Peers that may come in: to the gateway, the admin API, the PDP and the metrics.
  agents: []
  administrators: []
  gateways: []
  prometheus: []
  # Peers that are reached on the ports above. The first two are required.
  database: []
  openfga: []
  dns:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
      podSelector: {matchLabels: {k8s-app: kube-dns}}
  # Egress rules, each with `to` and `ports`.
  # For the PEP and the catalog: MCP servers and their token services.
  servers: []
  # For all but the audit service: identity providers, and the hosts of clients' metadata documents.
  issuers: []
  # For the PDP.
  facts: []
  stores: []
  # For all.
  collector: []
  # Whole rules for every pod, such as a mesh needs.
  extraIngress: []
  extraEgress: []

# The first two need the Prometheus Operator. The labels are those by which it, or Grafana's sidecar, finds each.
monitoring:
  podMonitor: {enabled: false, labels: {}, interval: 15s}
  prometheusRule: {enabled: false, labels: {}}
  dashboard: {enabled: false, labels: {grafana_dashboard: "1"}}
