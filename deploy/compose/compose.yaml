# Xokepoint on one machine. Run ./init once, then: docker compose up --build --wait
name: xokepoint

x-confined: &confined
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: {driver: local}

x-xokepoint: &xokepoint
  <<: *confined
  build: {context: ../.., dockerfile: deploy/Dockerfile}
  read_only: true
  tmpfs: ["/tmp:exec,mode=1777,size=64m"]
  mem_limit: 1g

x-service: &service
  <<: *xokepoint
  # Running calls may take 5 minutes to finish.
  stop_grace_period: 320s
  healthcheck:
    test: [CMD, curl, -fsS, --cacert, /run/secrets/ca.pem, "https://localhost:9464/health/readiness"]
    interval: 5s
    timeout: 4s
    start_period: 2m

x-settings: &settings
  XOKEPOINT_TLS_CERT_FILE: /run/secrets/tls.pem
  XOKEPOINT_TLS_KEY_FILE: /run/secrets/tls.key
  XOKEPOINT_TLS_CA_FILE: /run/secrets/ca.pem
  XOKEPOINT_CA_FILE: /run/secrets/trusted.pem
  XOKEPOINT_METRICS_TOKEN_SHA256: ${METRICS_TOKEN_SHA256:?run ./init}
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: http://collector:4318/v1/traces

x-database: &database
  XOKEPOINT_DATABASE_URL: jdbc:postgresql://postgres:5432/xokepoint?sslmode=verify-full&sslrootcert=/run/secrets/ca.pem
  XOKEPOINT_DATABASE_USER: xokepoint
  XOKEPOINT_DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run ./init}

x-openfga: &openfga
  <<: *confined
  image: openfga/openfga:v1.23.0
  read_only: true
  tmpfs: ["/tmp:mode=1777,size=1m"]

x-openfga-database: &openfga-database
  OPENFGA_DATASTORE_ENGINE: postgres
  OPENFGA_DATASTORE_URI: postgres://openfga@postgres:5432/openfga?sslmode=verify-full&sslrootcert=/run/secrets/ca.pem
  PGPASSWORD: ${OPENFGA_DATABASE_PASSWORD:?run ./init}

services:
  pep:
    <<: *service
    command: [serve, pep]
    mem_limit: 2g
    environment:
      <<: *settings
      XOKEPOINT_GATEWAY_LISTEN: 0.0.0.0:8080
      XOKEPOINT_PEP_OPERATIONS_LISTEN: 0.0.0.0:9464
      XOKEPOINT_PDP_ADDRESS: pdp:9090
      XOKEPOINT_CATALOG_ADDRESS: catalog:9090
      XOKEPOINT_AUDIT_ADDRESS: audit:9090
      XOKEPOINT_CREDENTIAL: ${PEP_CREDENTIAL:?run ./init}
    secrets: [ca.pem, trusted.pem, {source: pep.pem, target: tls.pem}, {source: pep.key, target: tls.key}]
    ports: ["127.0.0.1:8080:8080"]
    networks: [services]
    depends_on: [pdp]

  pdp:
    <<: *service
    command: [serve, pdp]
    environment:
      <<: *settings
      XOKEPOINT_PDP_LISTEN: 0.0.0.0:9090
      XOKEPOINT_PDP_OPERATIONS_LISTEN: 0.0.0.0:9464
      XOKEPOINT_CATALOG_ADDRESS: catalog:9090
      XOKEPOINT_AUDIT_ADDRESS: audit:9090
      XOKEPOINT_OPENFGA_ADDRESS: https://openfga:8081
      XOKEPOINT_OPENFGA_KEY: ${OPENFGA_KEY:?run ./init}
      XOKEPOINT_CREDENTIAL: ${PDP_CREDENTIAL:?run ./init}
      XOKEPOINT_DIGEST_KEY: ${DIGEST_KEY:?run ./init}
      XOKEPOINT_PEP_CREDENTIAL_SHA256: ${PEP_CREDENTIAL_SHA256:?run ./init}
      XOKEPOINT_CATALOG_CREDENTIAL_SHA256: ${CATALOG_CREDENTIAL_SHA256:?run ./init}
    secrets: [ca.pem, trusted.pem, {source: pdp.pem, target: tls.pem}, {source: pdp.key, target: tls.key}]
    networks: [services, relations]
    depends_on: [catalog]

  catalog:
    <<: *service
    command: [serve, catalog]
    mem_limit: 2g
    environment:
      <<: [*settings, *database]
      XOKEPOINT_PUBLIC_URL: ${PUBLIC_URL:-https://localhost:8080}
      XOKEPOINT_ADMIN_URL: ${ADMIN_URL:-https://localhost:8081}
      XOKEPOINT_TRACE_URL: "http://localhost:16686/trace/{traceId}"
      XOKEPOINT_MINT_TOKENS: ${MINT_TOKENS:-false}
      XOKEPOINT_ADMIN_LISTEN: 0.0.0.0:8081
      XOKEPOINT_CATALOG_LISTEN: 0.0.0.0:9090
      XOKEPOINT_CATALOG_OPERATIONS_LISTEN: 0.0.0.0:9464
      XOKEPOINT_PDP_ADDRESS: pdp:9090
      XOKEPOINT_AUDIT_ADDRESS: audit:9090
      XOKEPOINT_OPENFGA_URL: https://openfga:8080
      XOKEPOINT_OPENFGA_KEY: ${OPENFGA_KEY:?run ./init}
      XOKEPOINT_CREDENTIAL: ${CATALOG_CREDENTIAL:?run ./init}
      XOKEPOINT_MASTER_KEY: ${MASTER_KEY:?run ./init}
      XOKEPOINT_ADMIN_TOKEN_SHA256: ${ADMIN_TOKEN_SHA256:?run ./init}
      XOKEPOINT_PEP_CREDENTIAL_SHA256: ${PEP_CREDENTIAL_SHA256:?run ./init}
      XOKEPOINT_PDP_CREDENTIAL_SHA256: ${PDP_CREDENTIAL_SHA256:?run ./init}
    secrets: [ca.pem, trusted.pem, {source: catalog.pem, target: tls.pem}, {source: catalog.key, target: tls.key}]
    ports: ["127.0.0.1:8081:8081"]
    networks: [services, relations, database]
    depends_on: [audit, openfga]

  audit:
    <<: *service
    command: [serve, audit]
    environment:
      <<: [*settings, *database]
      XOKEPOINT_AUDIT_LISTEN: 0.0.0.0:9090
      XOKEPOINT_AUDIT_OPERATIONS_LISTEN: 0.0.0.0:9464
      XOKEPOINT_RETENTION_DAYS: ${RETENTION_DAYS:-}
      XOKEPOINT_AUDIT_KEY: ${AUDIT_KEY:?run ./init}
      XOKEPOINT_PEP_CREDENTIAL_SHA256: ${PEP_CREDENTIAL_SHA256:?run ./init}
      XOKEPOINT_PDP_CREDENTIAL_SHA256: ${PDP_CREDENTIAL_SHA256:?run ./init}
      XOKEPOINT_CATALOG_CREDENTIAL_SHA256: ${CATALOG_CREDENTIAL_SHA256:?run ./init}
    secrets: [ca.pem, trusted.pem, {source: audit.pem, target: tls.pem}, {source: audit.key, target: tls.key}]
    networks: [services, database]
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    <<: *confined
    image: postgres:18
    user: postgres
    # PostgreSQL takes only a key that is its own, and a mounted file belongs to the host's user.
    entrypoint: [sh, -c, 'install -m 600 /run/secrets/postgres.key /tmp && exec docker-entrypoint.sh "$$@"', sh]
    command:
      - postgres
      - --ssl=on
      - --ssl_cert_file=/run/secrets/postgres.pem
      - --ssl_key_file=/tmp/postgres.key
      # Until its table is analyzed, OpenFGA's Writes use the wrong index.
      - --autovacuum_naptime=5s
      # A failed statement may hold a password or a record.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./init}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run ./init}
      OPENFGA_DATABASE_PASSWORD: ${OPENFGA_DATABASE_PASSWORD:?run ./init}
    secrets: [postgres.pem, postgres.key]
    volumes:
      - postgres:/var/lib/postgresql
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    shm_size: 256m
    healthcheck:
      # Over TCP, which stays closed while the databases are being made.
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      start_period: 2m
    networks: [database]

  openfga-migrate:
    <<: *openfga
    command: [migrate]
    restart: "no"
    environment: *openfga-database
    secrets: [ca.pem]
    networks: [database]
    depends_on:
      postgres: {condition: service_healthy}

  openfga:
    <<: *openfga
    command:
      - run
      - --http-addr=0.0.0.0:8080
      - --http-tls-enabled
      - --http-tls-cert=/run/secrets/openfga.pem
      - --http-tls-key=/run/secrets/openfga.key
      - --grpc-addr=0.0.0.0:8081
      - --grpc-tls-enabled
      - --grpc-tls-cert=/run/secrets/openfga.pem
      - --grpc-tls-key=/run/secrets/openfga.key
      - --authn-method=preshared
      - --playground-enabled=false
      - --metrics-enabled=false
      - --log-level=warn
      # Callers give up after 5 s, and so should the queries made for them.
      - --request-timeout=5s
      - --context-propagation-to-datastore
    environment:
      <<: *openfga-database
      OPENFGA_AUTHN_PRESHARED_KEYS: ${OPENFGA_KEY:?run ./init}
      GOGC: "400"
    secrets: [ca.pem, openfga.pem, openfga.key]
    networks: [relations, database]
    depends_on:
      openfga-migrate: {condition: service_completed_successfully}

  collector:
    <<: *confined
    image: otel/opentelemetry-collector:0.157.0
    command: [--config=/etc/collector.yaml]
    read_only: true
    mem_limit: 512m
    volumes: ["./collector.yaml:/etc/collector.yaml:ro"]
    networks: [services, monitoring]

  jaeger:
    <<: *confined
    image: jaegertracing/jaeger:2.19.0
    mem_limit: 1g
    ports: ["127.0.0.1:16686:16686"]
    networks: [monitoring]

  prometheus:
    <<: *confined
    profiles: [metrics]
    image: prom/prometheus:v3.13.1
    secrets: [ca.pem, metrics-token]
    volumes:
      - prometheus:/prometheus
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/xokepoint/files/alerts.yaml:/etc/prometheus/alerts.yaml:ro
    networks: [services, monitoring]

  grafana:
    <<: *confined
    profiles: [metrics]
    image: grafana/grafana:13.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ./init}
    volumes:
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ../helm/xokepoint/files/dashboard.json:/etc/grafana/dashboards/xokepoint.json:ro
    ports: ["127.0.0.1:3000:3000"]
    networks: [monitoring]

networks:
  services:
  monitoring:
  relations: {internal: true}
  database: {internal: true}

volumes:
  postgres:
  prometheus:

secrets:
  metrics-token: {file: secrets/metrics-token}
  trusted.pem: {file: secrets/trusted.pem}
  ca.pem: {file: secrets/tls/ca.pem}
  pep.pem: {file: secrets/tls/pep.pem}
  pep.key: {file: secrets/tls/pep.key}
  pdp.pem: {file: secrets/tls/pdp.pem}
  pdp.key: {file: secrets/tls/pdp.key}
  catalog.pem: {file: secrets/tls/catalog.pem}
  catalog.key: {file: secrets/tls/catalog.key}
  audit.pem: {file: secrets/tls/audit.pem}
  audit.key: {file: secrets/tls/audit.key}
  postgres.pem: {file: secrets/tls/postgres.pem}
  postgres.key: {file: secrets/tls/postgres.key}
  openfga.pem: {file: secrets/tls/openfga.pem}
  openfga.key: {file: secrets/tls/openfga.key}
