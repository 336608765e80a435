# Every key of the format, none at its default.
apiVersion: xokepoint/v1
connections:
  - name: corp
    enabled: false
    issuer: https://idp.example.com/realms/acme
    jwksUri: https://idp.example.com/keys
    audiences: [api://xokepoint]
    claims: {subject: oid, agent: appid, groups: roles}
    signIn: {clientId: xokepoint, secret: corp-client, scopes: [groups]}
groups:
  - {name: corp/ops, members: [corp/zoë]}
stores:
  - name: app
    url: https://fga.example.com
    storeId: 01JSTORE
    modelId: 01JMODEL
    user: {corp: "user:{id}"}
    auth: {bearerSecret: fga}
facts:
  - name: repo
    url: https://inventory.example.com/repos/{name}
    params: {name: args.repo}
    timeout: 1500ms
    maxBytes: 4096
    auth: {header: X-Key, secret: inventory}
servers:
  - name: github
    url: https://mcp.example.com/mcp
    enabled: false
    auth: {bearerSecret: github-token}
    users: [{group: corp/engineering}, {subject: corp/alice}]
    recordArgs: [owner, repo]
    limits: {idle: 45s, total: 2h}
    tools:
      create_issue:
        enabled: false
        users: [{group: corp/ops}]
        resources:
          - type: repo
            id: args.owner + "/" + args.repo
            subjectCheck: {store: app, relation: writer}
  - name: ledger
    url: https://ledger.example.com/mcp
    auth:
      clientCredentials:
        tokenUrl: https://login.example.com/token
        clientId: gateway
        secret: ledger-client
        scopes: [read, write]
        audience: ledger
        resource: https://ledger.example.com
  - name: mail
    url: https://mail.example.com/mcp
    auth:
      tokenExchange:
        tokenUrl: https://idp.example.com/token
        clientId: gateway
        secret: mail-client
        scopes: [send]
        audience: mail
        resource: https://mail.example.com
        connection: corp
  - name: wiki
    url: https://wiki.example.com/mcp
    auth: {gatewayJwt: {audience: wiki}}
agents:
  - name: triage
    mode: report-only
    enabled: false
    listUngranted: true
    clients: {corp: triage-bot}
    oauth:
      redirectUris: [http://127.0.0.1/callback]
      metadataDocuments: [https://agent.example.com/client.json]
      dynamicRedirectUris: [https://agent.example.com/callback]
      publicKeys: ['{"kty":"EC","crv":"P-256","x":"aZA0qX-qvkb8TySk7qe69E6Ngnh7fofwOqN-4kBdKvU","y":"FGvX3gImxLN8G1G4A2M_-P4mYTV-ejLYKZyJ5ahnwfU"}']
      jwksUri: https://agent.example.com/keys
    consent: [{group: corp/engineering}]
    delegations:
      - subject: corp/alice
      - {group: corp/engineering, expires: "2030-01-01T00:00:00Z"}
    grants:
      - server: github
        tools: [create_issue]
        resources: {repo: [acme/web, {under: acme/labs}]}
        conditions:
          - {name: not-archived, require: "!facts.repo.archived"}
        expires: "2031-01-01T00:00:00Z"
administrators:
  - {group: corp/ops, role: responder}
  - {subject: corp/alice, role: admin}
