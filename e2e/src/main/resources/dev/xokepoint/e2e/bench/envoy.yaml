# The peer: it verifies the token, parses the MCP request, allows the listed tools and writes an access log.
static_resources:
  clusters:
    - name: server
      circuit_breakers: {thresholds: [{max_connections: 10000, max_pending_requests: 10000}]}
      load_assignment:
        cluster_name: server
        endpoints:
          - lb_endpoints:
              - endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: $serverPort}}}
  listeners:
    - address: {socket_address: {address: 127.0.0.1, port_value: $port}}
      filter_chains:
        - filters:
            - name: http
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: gateway
                route_config:
                  virtual_hosts:
                    - {name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: server}}]}
                access_log:
                  - name: file
                    typed_config:
                      "@type": type.googleapis.com/envoy.extensions.access_loggers.file.v3.FileAccessLog
                      path: $folder/access.log
                http_filters:
                  - name: envoy.filters.http.jwt_authn
                    typed_config:
                      "@type": type.googleapis.com/envoy.extensions.filters.http.jwt_authn.v3.JwtAuthentication
                      rules: [{match: {prefix: /}, requires: {provider_name: local}}]
                      providers:
                        local:
                          issuer: "$issuer"
                          audiences: ["$audience"]
                          local_jwks: {filename: $folder/jwks.json}
                          jwt_cache_config: {jwt_cache_size: 1000}
                  - name: envoy.filters.http.mcp
                    typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.mcp.v3.Mcp}
                  - name: envoy.filters.http.rbac
                    typed_config:
                      "@type": type.googleapis.com/envoy.extensions.filters.http.rbac.v3.RBAC
                      rules:
                        action: ALLOW
                        policies:
                          listed-tools:
                            principals: [{any: true}]
                            permissions:
                              - sourced_metadata:
                                  metadata_matcher:
                                    filter: envoy.filters.http.mcp
                                    path: [{key: params}, {key: name}]
                                    value: {string_match: {safe_regex: {regex: "create_issue|read_.*"}}}
                  - name: envoy.filters.http.router
                    typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
