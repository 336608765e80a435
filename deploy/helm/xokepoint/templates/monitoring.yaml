{{- with .Values.monitoring.podMonitor }}
{{- if .enabled }}
# Pods, not Services: one that is unready or draining is the one to watch.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "xokepoint.metadata" (list $ "" .labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "xokepoint.selector" (list $ "") | nindent 6 }}
  podMetricsEndpoints:
    {{- $interval := .interval }}
    {{- range $component := list "pep" "pdp" "catalog" "audit" "unready" }}
    {{- $name := ternary "pep" $component (eq $component "unready") }}
    - port: operations
      interval: {{ $interval }}
      scheme: {{ include "xokepoint.scheme" $ }}
      authorization:
        credentials: {name: {{ quote $.Values.keysSecret }}, key: METRICS_TOKEN}
      {{- if ne $.Values.tls.mode "mesh" }}
      tlsConfig:
        serverName: {{ include "xokepoint.host" (list $ (ternary "gateway" $name (eq $name "pep"))) }}
        ca:
          secret: {name: {{ include "xokepoint.tlsSecret" (list $ $name) }}, key: ca.crt}
      {{- end }}
      {{- if eq $component "unready" }}
      # A gateway that is not ready is a target twice, so that an alert can count them. Only `up` is kept.
      metricRelabelings: [{action: drop, sourceLabels: [__name__], regex: .+}]
      {{- end }}
      relabelings:
        {{- if eq $component "unready" }}
        - {action: drop, sourceLabels: [__meta_kubernetes_pod_ready], regex: "true"}
        {{- end }}
        - {action: keep, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], regex: {{ $name }}}
        - {action: replace, targetLabel: component, replacement: {{ $component }}}
        - {action: replace, targetLabel: job, replacement: {{ include "xokepoint.job" $ }}}
    {{- end }}
{{- end }}
{{- end }}
{{- with .Values.monitoring.prometheusRule }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "xokepoint.metadata" (list $ "" .labels) | nindent 2 }}
spec:
  {{- $.Files.Get "files/alerts.yaml" | replace "job=\"xokepoint\"" (printf "job=%q" (include "xokepoint.job" $)) | nindent 2 }}
{{- end }}
{{- end }}
{{- with .Values.monitoring.dashboard }}
{{- if .enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "xokepoint.metadata" (list $ "dashboard" .labels) | nindent 2 }}
data:
  xokepoint.json: |
    {{- $.Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
{{- end }}
