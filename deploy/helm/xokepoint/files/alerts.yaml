# These expect two labels from the scrape: job, and component (pep, pdp, catalog or audit).
groups:
  - name: xokepoint
    rules:
      - alert: XokepointServiceDown
        expr: |
          max by (job, component) (up{job="xokepoint", component!="unready"}) == 0
            or absent(up{job="xokepoint", component="pep"})
            or absent(up{job="xokepoint", component="pdp"})
            or absent(up{job="xokepoint", component="catalog"})
            or absent(up{job="xokepoint", component="audit"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No {{ $labels.component }} instance answers."

      - alert: XokepointCallsBlocked
        expr: |
          sum by (job, reason) (rate(xokepoint_decisions_total{job="xokepoint", verdict="block"}[5m]))
            / on (job) group_left sum by (job) (rate(xokepoint_decisions_total{job="xokepoint", reason!="invalid_token"}[5m]))
            > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of calls are blocked with {{ $labels.reason }}. See: xokepoint audit problems"

      # Kubernetes sends an unready gateway no calls, so it counts no blocks. The chart's PodMonitor marks those.
      - alert: XokepointGatewayUnready
        expr: |
          count by (job) (up{job="xokepoint", component="unready"})
            >= count by (job) (up{job="xokepoint", component="pep"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No gateway is ready. /health/readiness on a PDP names the cause."

      - alert: XokepointCatalogUnreachable
        expr: xokepoint_catalog_connected{job="xokepoint"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.component }} instance gets no snapshots, and will block calls after the next change."

      - alert: XokepointSnapshotBehind
        expr: |
          xokepoint_snapshot_serial{job="xokepoint"}
            < on (job) group_left max by (job) (xokepoint_snapshot_serial{job="xokepoint"} offset 1m)
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.component }} instance lacks a change that others have."

      - alert: XokepointReportsWaiting
        expr: xokepoint_report_queue_bytes{job="xokepoint"} > 4 * 1024 * 1024
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.component }} instance has filled a quarter of its queue for the audit service."

      - alert: XokepointReportsDropped
        expr: sum by (job, component) (increase(xokepoint_reports_dropped_total{job="xokepoint"}[15m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "Outcomes or refusals are in the {{ $labels.component }} log, and missing from the records."

      - alert: XokepointCommitsSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (rate(
            rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit"}[5m]
          ))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of commits take half a second, and calls wait for them. Look at PostgreSQL's disk."

      - alert: XokepointServerFailing
        expr: |
          sum by (job, server) (rate(mcp_client_operation_duration_seconds_count{job="xokepoint", error_type=~"server_failed|timed_out|not_run"}[5m]))
            / sum by (job, server) (rate(mcp_client_operation_duration_seconds_count{job="xokepoint"}[5m]))
            > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of allowed calls to {{ $labels.server }} get no answer."

      - alert: XokepointShortOfMemory
        expr: sum by (job, component, instance) (rate(jvm_gc_collection_seconds_sum{job="xokepoint"}[5m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.component }} instance spends a fifth of its time collecting garbage."
