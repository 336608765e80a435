# Envoy in front of the MCP server `github`, asking Xokepoint's PDP about every request. See docs/gateways.md.
# Fill in the ports and the credential, then: envoy -c envoy.yaml
static_resources:
  listeners:
    - address: {socket_address: {address: 127.0.0.1, port_value: ENVOY_PORT}}
      # It must hold a whole request.
      per_connection_buffer_limit_bytes: 4194304
      filter_chains:
        - filters:
            - name: envoy.filters.network.http_connection_manager
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: mcp
                # So that an agent can neither name its own address nor ask Envoy for retries.
                use_remote_address: true
                route_config:
                  virtual_hosts:
                    - name: mcp
                      domains: ["*"]
                      routes:
                        # One for each server. Match the whole path, and give it no retry_policy.
                        - match: {path: /mcp/github}
                          route: {cluster: github, prefix_rewrite: /mcp, auto_host_rewrite: true, timeout: 300s}
                          typed_per_filter_config:
                            envoy.filters.http.ext_authz:
                              "@type": type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthzPerRoute
                              check_settings: {context_extensions: {server: github}}
                        # Metadata and sign-in come from Xokepoint's own gateway, which checks for itself.
                        - match: {prefix: /}
                          route: {cluster: xokepoint, timeout: 300s}
                          typed_per_filter_config:
                            envoy.filters.http.ext_authz:
                              "@type": type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthzPerRoute
                              disabled: true
                http_filters:
                  - name: envoy.filters.http.ext_authz
                    typed_config:
                      "@type": type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthz
                      grpc_service:
                        envoy_grpc: {cluster_name: pdp}
                        timeout: 6s
                        initial_metadata: [{key: authorization, value: Bearer GATEWAY_CREDENTIAL}]
                      with_request_body: {max_request_bytes: 4194304, pack_as_bytes: true}
                      encode_raw_headers: true
                      failure_mode_allow: false
                      status_on_error: {code: ServiceUnavailable}
                  - name: envoy.filters.http.router
                    typed_config:
                      "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
                # Some clients end their session at a 503 that has no JSON-RPC body.
                local_reply_config:
                  mappers:
                    - filter:
                        extension_filter:
                          name: envoy.access_loggers.extension_filters.cel
                          typed_config:
                            "@type": type.googleapis.com/envoy.extensions.access_loggers.filters.cel.v3.ExpressionFilter
                            expression: response.code_details == 'ext_authz_error'
                      body_format_override:
                        json_format: {jsonrpc: "2.0", error: {code: -31503, message: Authorization is unavailable}}
  clusters:
    - name: pdp
      type: STRICT_DNS
      typed_extension_protocol_options:
        envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
          "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
          explicit_http_config: {http2_protocol_options: {}}
      load_assignment:
        cluster_name: pdp
        endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: PDP_PORT}}}}]}]
    - name: github
      type: STRICT_DNS
      load_assignment:
        cluster_name: github
        endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: SERVER_PORT}}}}]}]
    - name: xokepoint
      type: STRICT_DNS
      load_assignment:
        cluster_name: xokepoint
        endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: XOKEPOINT_PORT}}}}]}]
