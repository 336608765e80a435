# The least that an installation needs. xokepoint/values.yaml describes every value.
image:
  repository: registry.example.com/xokepoint
publicUrl: https://xokepoint.example.com
keysSecret: xokepoint-keys

database:
  host: postgres.data.svc.cluster.local
  password: {secret: xokepoint-database}
  caConfigMap: company-ca

openfga:
  host: openfga.data.svc.cluster.local
  key: {secret: xokepoint-openfga}
caConfigMap: company-ca

networkPolicy:
  agents:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}
  database:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: data}}
  openfga:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: data}}
  servers:
    - to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: mcp-servers}}}]
      ports: [{port: 8443}]
  issuers:
    - to: [{ipBlock: {cidr: 192.0.2.0/24}}]
      ports: [{port: 443}]
