# Run with: xokepoint test -f examples/cases.yaml
publicUrl: https://mcp.example.com

defaults:
  subject: corp/alice
  groups: [corp/engineering]
  agent: triage
  server: github
  tool: create_issue
  arguments: {owner: acme, repo: web, title: Login fails}
  facts: {repo: {archived: false}}
  stores: {app: {writer: {"repo:acme/web": true}}}
  time: 2029-06-01T12:00:00Z

cases:
  - name: an engineer files an issue
    expect: ALLOW

  - name: triage acts for nobody outside engineering
    subject: corp/mallory
    groups: [corp/sales]
    expect: DENY
    reason: no_delegation

  - name: a contractor files an issue until the contract ends
    subject: corp/carl
    groups: []
    time: 2029-12-31T23:59:59Z
    expect: ALLOW

  - name: a contractor files none after that
    subject: corp/carl
    groups: []
    time: 2030-01-01T00:00:00Z
    expect: DENY
    reason: no_delegation

  - name: a token for reading files no issue
    claims:
      authorization_details:
        - {type: mcp_tool, locations: ["https://mcp.example.com/mcp/github"], actions: [read_file]}
    expect: DENY
    reason: outside_token_scope

  - name: a token for filing issues files one
    claims:
      authorization_details:
        - {type: mcp_tool, locations: ["https://mcp.example.com/mcp/github"], actions: [create_issue]}
    expect: ALLOW

  - name: triage cannot do what the engineer cannot
    stores: {app: {writer: {"repo:acme/web": false}}}
    expect: DENY
    reason: subject_not_entitled

  - name: triage stays out of other repositories
    arguments: {owner: acme, repo: payroll, title: Raise}
    stores: {app: {writer: {"repo:acme/payroll": true}}}
    expect: DENY
    reason: resource_not_granted

  - name: an archived repository gets no issue
    facts: {repo: {archived: true}}
    expect: DENY
    reason: condition_false

  - name: nothing is filed while the inventory is down
    unavailable: {facts: [repo]}
    expect: BLOCK
    reason: fact_unavailable

  - name: nothing is filed while the store is down
    unavailable: {stores: [app]}
    expect: BLOCK
    reason: openfga_unavailable

  - name: triage reads the manual
    tool: read_file
    arguments: {owner: acme, repo: web, path: docs/login.md}
    expect: ALLOW

  - name: triage reads nothing beside the manual
    tool: read_file
    arguments: {owner: acme, repo: web, path: docs/../.env}
    expect: DENY
    reason: resource_not_granted

  - name: triage deletes no repository
    tool: delete_repo
    arguments: {owner: acme, repo: web}
    expect: DENY
    reason: no_grant

  - name: finance refunds a small amount
    subject: corp/fiona
    groups: []
    claims: {amr: [pwd, mfa]}
    agent: support
    server: billing
    tool: refund
    arguments: {invoice: "004217", amount: 500}
    expect: ALLOW

  - name: a larger refund is reported
    subject: corp/fiona
    groups: []
    claims: {amr: [pwd, mfa]}
    agent: support
    server: billing
    tool: refund
    arguments: {invoice: "004217", amount: 500.01}
    expect: WOULD_DENY
    reason: condition_false

  - name: report-only opens billing to no engineer
    agent: support
    server: billing
    tool: refund
    arguments: {invoice: "004217", amount: 5}
    expect: DENY
    reason: subject_not_entitled
