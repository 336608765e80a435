{{/* A template that is about one service takes (list $ NAME). */}}

{{/* Short enough for the longest suffix to fit a DNS label. */}}
{{- define "xokepoint.name" -}}
{{ ternary .Release.Name (print .Release.Name "-xokepoint") (contains "xokepoint" .Release.Name) | trunc 53 | trimSuffix "-" }}
{{- end }}

{{- define "xokepoint.host" -}}
{{- $ := first . -}}
{{ include "xokepoint.name" $ }}-{{ last . }}.{{ $.Release.Namespace }}.svc.{{ $.Values.clusterDomain }}
{{- end }}

{{/* With an empty name, every pod of the release. */}}
{{- define "xokepoint.selector" -}}
app.kubernetes.io/name: xokepoint
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{/* Takes (list $ SUFFIX), and optionally more labels. */}}
{{- define "xokepoint.metadata" -}}
{{- $ := first . -}}
name: {{ include "xokepoint.name" $ }}{{ with index . 1 }}-{{ . }}{{ end }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "xokepoint.selector" (list $ "") | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  {{- range slice . 2 }}{{ with . }}{{ toYaml . | nindent 2 }}{{ end }}{{ end }}
{{- end }}

{{- define "xokepoint.scheme" -}}
{{ ternary "http" "https" (eq .Values.tls.mode "mesh") }}
{{- end }}

{{- define "xokepoint.tlsSecret" -}}
{{- $ := first . -}}
{{- if eq $.Values.tls.mode "secrets" -}}
{{ required (printf "%s.tlsSecret is required with tls.mode: secrets." (last .)) (get $.Values (last .)).tlsSecret }}
{{- else -}}
{{ include "xokepoint.name" $ }}-{{ last . }}-tls
{{- end }}
{{- end }}

{{- define "xokepoint.adminUrl" -}}
{{ .Values.adminUrl | default (print (include "xokepoint.scheme" .) "://localhost:8081") }}
{{- end }}

{{/* The `job` label of the release's metrics. */}}
{{- define "xokepoint.job" -}}
{{ .Release.Namespace }}/{{ include "xokepoint.name" . }}
{{- end }}

{{/*
Whom each service calls, which gives its addresses, its credentials and its network policy.
`front` is the Service by which others than the four reach it, and `outside` lists values of networkPolicy.
*/}}
{{- define "xokepoint.services" -}}
pep:
  calls: [pdp, catalog, audit]
  outside: [servers, issuers]
  ports: {gateway: 8080}
  front: gateway
pdp:
  calls: [catalog, audit]
  outside: [issuers, facts, stores]
  openfga: {{ .Values.openfga.grpcPort }}
  ports: {grpc: 9090{{ if .Values.pdp.authzen }}, authzen: 8082{{ end }}}
  front: decisions
  keys: [DIGEST_KEY]
catalog:
  calls: [pdp, audit]
  outside: [servers, issuers]
  openfga: {{ .Values.openfga.httpPort }}
  database: true
  ports: {grpc: 9090, admin: 8081}
  front: admin
  keys: [MASTER_KEY, ADMIN_TOKEN_SHA256]
audit:
  calls: []
  database: true
  ports: {grpc: 9090}
  keys: [AUDIT_KEY]
{{- end }}
