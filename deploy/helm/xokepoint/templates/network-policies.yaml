{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $services := include "xokepoint.services" . | fromYaml }}
{{- $visitors := dict
  "pep" (list $policy.agents "gateway")
  "catalog" (list $policy.administrators "admin")
  "pdp" (list $policy.gateways "grpc" "authzen")
}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "xokepoint.metadata" (list . "deny") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "xokepoint.selector" (list . "") | nindent 6 }}
  policyTypes: [Ingress, Egress]
{{- range $name, $service := $services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "xokepoint.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "xokepoint.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- range $caller, $other := $services }}
    {{- if has $name $other.calls }}
    - from: [{podSelector: {matchLabels: {{ include "xokepoint.selector" (list $ $caller) | fromYaml | toJson }}}}]
      ports: [{port: 9090}]
    {{- end }}
    {{- end }}
    {{- with get $visitors $name }}
    {{- if first . }}
    - from: {{ first . | toJson }}
      ports:
        {{- range rest . }}
        {{- with get $service.ports . }}
        - port: {{ . }}
        {{- end }}
        {{- end }}
    {{- end }}
    {{- end }}
    {{- with $policy.prometheus }}
    - from: {{ toJson . }}
      ports: [{port: 9464}]
    {{- end }}
    {{- range $policy.extraIngress }}
    - {{ toJson . }}
    {{- end }}
  egress:
    {{- range $service.calls }}
    - to: [{podSelector: {matchLabels: {{ include "xokepoint.selector" (list $ .) | fromYaml | toJson }}}}]
      ports: [{port: 9090}]
    {{- end }}
    {{- if $service.database }}
    {{- include "xokepoint.databaseEgress" $ | trim | nindent 4 }}
    {{- end }}
    {{- with $service.openfga }}
    - to: {{ toJson $policy.openfga }}
      ports: [{port: {{ . }}}]
    {{- end }}
    {{- range append ($service.outside | default list) "collector" }}
    {{- range get $policy . }}
    - {{ toJson . }}
    {{- end }}
    {{- end }}
    {{- include "xokepoint.commonEgress" $ | trim | nindent 4 }}
{{- end }}
{{- end }}
