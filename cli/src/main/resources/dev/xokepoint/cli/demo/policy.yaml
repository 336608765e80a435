apiVersion: xokepoint/v1
servers:
  - name: demo
    url: SAMPLE_URL
    recordArgs: [repo]
    tools:
      create_issue:
        resources: [{type: repo, id: args.repo}]
      list_issues:
        resources: [{type: repo, id: args.repo}]
agents:
  - name: triage
    mode: enforce
    delegations:
      - subject: local/alice
    grants:
      - server: demo
        tools: [list_issues]
        resources: {repo: any}
      - server: demo
        tools: [create_issue]
        resources: {repo: [acme/web]}
        conditions:
          - {name: short-title, require: "size(args.title) <= 80"}
  - name: scout
    mode: report-only
    delegations:
      - subject: local/alice
    grants:
      - server: demo
        tools: [list_issues]
        resources: {repo: [acme/web]}
