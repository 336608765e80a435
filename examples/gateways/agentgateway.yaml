# agentgateway in front of the MCP server `github`, asking Xokepoint's PDP through ExtMcp. See docs/gateways.md.
# Set PDP_ADDRESS, GATEWAY_CREDENTIAL and SERVER_URL in the environment, then: agentgateway -f agentgateway.yaml
binds:
  - port: 3000
    listeners:
      - routes:
          - matches: [{path: {exact: /mcp/github}}]
            policies:
              mcpGuardrails:
                processors:
                  - kind: remote
                    host: $PDP_ADDRESS
                    policies:
                      backendAuth: {key: $GATEWAY_CREDENTIAL}
                    # A method or a phase that is left out is not checked.
                    methods: {"*": full}
                    failureMode: failClosed
                    metadata:
                      xokepoint: mcpGuardrails.xokepoint
                      sourceAddress: string(source.address)
            backends:
              - mcp:
                  targets:
                    # The name is the server's name in Xokepoint.
                    - name: github
                      mcp: {host: $SERVER_URL}
                      policies:
                        # Notifications, GET and DELETE go to the server unchecked, with the agent's headers.
                        requestHeaderModifier: {remove: [authorization, cookie]}
