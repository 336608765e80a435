# Two agents use a company's code host and its billing system. cases.yaml tests this policy.
apiVersion: xokepoint/v1

connections:
  - name: corp
    issuer: https://idp.example.com/realms/acme
    claims: {subject: sub, agent: azp, groups: groups}

groups:
  - name: corp/finance
    members: [corp/fiona]

stores:
  - name: app
    url: https://fga.example.com
    storeId: 01JEXAMP1E0000000000000000
    user: {corp: "user:{id}"}

facts:
  - name: repo
    url: https://inventory.example.com/repos/{name}
    params: {name: args.repo}

servers:
  - name: github
    url: https://github.mcp.example.com/mcp
    auth: {bearerSecret: github-token}
    recordArgs: [owner, repo]
    tools:
      create_issue:
        resources:
          - type: repo
            id: args.owner + "/" + args.repo
            subjectCheck: {store: app, relation: writer}
      read_file:
        resources:
          - {type: path, id: args.owner + "/" + args.repo + "/" + args.path}
  - name: billing
    url: https://billing.mcp.example.com/mcp
    users: [{group: corp/finance}]

agents:
  - name: triage
    mode: enforce
    clients: {corp: triage-bot}
    delegations:
      - group: corp/engineering
      - {subject: corp/carl, expires: 2030-01-01T00:00:00Z}
    grants:
      - server: github
        tools: [create_issue]
        resources: {repo: [acme/web, acme/api]}
        conditions:
          - {name: not-archived, require: "!facts.repo.archived"}
      - server: github
        tools: [read_file]
        resources: {path: [{under: acme/web/docs}]}

  - name: support
    mode: report-only
    clients: {corp: support-bot}
    delegations:
      - group: corp/finance
      - group: corp/engineering
    grants:
      - server: billing
        tools: [refund]
        conditions:
          - {name: small, require: args.amount <= 500.0}
          - {name: second-factor, require: "has(subject.claims.amr) && 'mfa' in subject.claims.amr"}
