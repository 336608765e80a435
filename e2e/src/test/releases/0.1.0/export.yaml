apiVersion: xokepoint/v1
connections:
  - name: corp
    issuer: http://127.0.0.1:35455
    audiences: [api://xokepoint]
    signIn:
      clientId: xokepoint
      secret: corp-client
      scopes: [groups]
groups:
  - name: corp/ops
    members: ["corp/zoë"]
stores:
  - name: app
    url: http://127.0.0.1:35455
    storeId: "01ARZ3NDEKTSV4RRFFQ69G5FAV"
    user:
      corp: "user:{id}"
    auth:
      bearerSecret: fga
facts:
  - name: repo
    url: "http://127.0.0.1:35455/repos/{name}"
    params:
      name: args.repo
    timeout: 1500ms
    auth:
      header: X-Key
      secret: inventory
servers:
  - name: demo
    url: http://127.0.0.1:44365/mcp
    recordArgs: [repo]
    tools:
      create_issue:
        resources:
          - type: repo
            id: args.repo
      list_issues:
        resources:
          - type: repo
            id: args.repo
  - name: git
    url: http://127.0.0.1:35455/mcp
    auth:
      bearerSecret: git-token
    users:
      - group: corp/engineering
      - group: corp/ops
    recordArgs: [repo]
    limits:
      idle: 45s
    tools:
      write:
        resources:
          - type: repo
            id: args.repo
            subjectCheck:
              store: app
              relation: writer
  - name: ledger
    url: http://127.0.0.1:35455/mcp
    auth:
      clientCredentials:
        tokenUrl: http://127.0.0.1:35455/token
        clientId: gateway
        secret: ledger-client
        scopes: [read]
  - name: mail
    url: http://127.0.0.1:44413/mcp
    enabled: false
    auth:
      tokenExchange:
        tokenUrl: http://127.0.0.1:35455/token
        clientId: gateway
        secret: ledger-client
        connection: corp
  - name: wiki
    url: http://127.0.0.1:35455/mcp
    auth:
      gatewayJwt:
        audience: wiki
agents:
  - name: assistant
    clients:
      corp: assistant-app
    oauth:
      redirectUris: [http://127.0.0.1/callback]
    consent:
      - group: corp/engineering
    delegations:
      - group: corp/ops
        expires: "2099-01-01T00:00:00Z"
    grants:
      - server: git
        tools: [drifts, fails, read]
      - server: git
        tools: [write]
        resources:
          repo:
            - broken
            - old
            - web
            - under: labs
        conditions:
          - name: not-archived
            require: "!facts.repo.archived"
      - server: ledger
        tools: [read]
      - server: wiki
        tools: [read]
        expires: "2099-01-01T00:00:00Z"
  - name: retired
    enabled: false
  - name: scout
    mode: report-only
    delegations:
      - subject: local/alice
    grants:
      - server: demo
        tools: [list_issues]
        resources:
          repo: [acme/web]
  - name: triage
    delegations:
      - subject: local/alice
      - subject: local/bob
        expires: "2099-01-01T00:00:00Z"
    grants:
      - server: demo
        tools: [create_issue]
        resources:
          repo: [acme/web]
        conditions:
          - name: short-title
            require: "size(args.title) <= 80"
      - server: demo
        tools: [list_issues]
        resources:
          repo: any
administrators:
  - group: corp/ops
    role: responder
  - subject: corp/alice
    role: admin
