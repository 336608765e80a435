# For `promtool test rules`, beside a copy of alerts.yaml. Each case lists every alert that fires.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a healthy installation that is changed, probed by strangers and restarted
    interval: 1m
    input_series:
      - {series: 'up{job="xokepoint", component="pep", instance="a"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="pep", instance="b"}', values: 0x20}
      - {series: 'up{job="xokepoint", component="unready", instance="b"}', values: 0x20}
      - {series: 'up{job="xokepoint", component="pdp"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="catalog"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="audit"}', values: 1x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="allow"}', values: 0+1000x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="deny", reason="no_grant"}', values: 0+1000x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="block", reason="fact_unavailable"}', values: 0+1x20}
      - {series: 'xokepoint_catalog_connected{job="xokepoint"}', values: 1x17 0 0 0}
      - {series: 'xokepoint_snapshot_serial{job="xokepoint", instance="a"}', values: 1+10x20}
      - {series: 'xokepoint_snapshot_serial{job="xokepoint", instance="b"}', values: 2+10x20}
      - {series: 'xokepoint_report_queue_bytes{job="xokepoint"}', values: 1000x20}
      - {series: 'xokepoint_reports_dropped_total{job="xokepoint"}', values: 7x20}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="0.5"}', values: 0+1000x20}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="1"}', values: 0+1001x20}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="+Inf"}', values: 0+1001x20}
      - {series: 'mcp_client_operation_duration_seconds_count{job="xokepoint", server="git", error_type="tool_error"}', values: 0+100x20}
      - {series: 'mcp_client_operation_duration_seconds_count{job="xokepoint", server="git", error_type="timed_out"}', values: 0+1x20}
      - {series: 'jvm_gc_collection_seconds_sum{job="xokepoint"}', values: 0+1x20}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 20m, exp_samples: []}

  - name: everything goes wrong
    interval: 1m
    input_series:
      - {series: 'up{job="xokepoint", component="pep"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="unready"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="pdp"}', values: 1x20}
      - {series: 'up{job="xokepoint", component="catalog"}', values: 0x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="allow"}', values: 0+1000x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="deny", reason="invalid_token"}', values: 0+100000x20}
      - {series: 'xokepoint_decisions_total{job="xokepoint", verdict="block", reason="fact_unavailable"}', values: 0+20x20}
      - {series: 'xokepoint_catalog_connected{job="xokepoint", component="pdp"}', values: 0x20}
      - {series: 'xokepoint_snapshot_serial{job="xokepoint", component="pdp"}', values: 1x20}
      - {series: 'xokepoint_snapshot_serial{job="xokepoint", component="pep"}', values: 2x20}
      - {series: 'xokepoint_report_queue_bytes{job="xokepoint", component="pep"}', values: 5000000x20}
      - {series: 'xokepoint_reports_dropped_total{job="xokepoint", component="pep"}', values: 0x18 1 1}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="0.5"}', values: 0+90x20}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="1"}', values: 0+100x20}
      - {series: 'rpc_server_call_duration_seconds_bucket{job="xokepoint", rpc_method="xokepoint.audit.v1.AuditService/Commit", le="+Inf"}', values: 0+100x20}
      - {series: 'mcp_client_operation_duration_seconds_count{job="xokepoint", server="git"}', values: 0+100x20}
      - {series: 'mcp_client_operation_duration_seconds_count{job="xokepoint", server="git", error_type="timed_out"}', values: 0+10x20}
      - {series: 'jvm_gc_collection_seconds_sum{job="xokepoint", component="pep"}', values: 0+20x20}
    promql_expr_test:
      - expr: count without (job, alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {value: 1, labels: '{alertname="XokepointServiceDown", component="catalog"}'}
          - {value: 1, labels: '{alertname="XokepointServiceDown", component="audit"}'}
          - {value: 1, labels: '{alertname="XokepointGatewayUnready"}'}
          - {value: 1, labels: '{alertname="XokepointCallsBlocked", reason="fact_unavailable"}'}
          - {value: 1, labels: '{alertname="XokepointCatalogUnreachable", component="pdp"}'}
          - {value: 1, labels: '{alertname="XokepointSnapshotBehind", component="pdp"}'}
          - {value: 1, labels: '{alertname="XokepointReportsWaiting", component="pep"}'}
          - {value: 1, labels: '{alertname="XokepointReportsDropped", component="pep"}'}
          - {value: 1, labels: '{alertname="XokepointCommitsSlow"}'}
          - {value: 1, labels: '{alertname="XokepointServerFailing", server="git"}'}
          - {value: 1, labels: '{alertname="XokepointShortOfMemory", component="pep"}'}
