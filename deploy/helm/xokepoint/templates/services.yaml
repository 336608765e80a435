{{- $mesh := eq .Values.tls.mode "mesh" }}
{{- range $name, $service := include "xokepoint.services" . | fromYaml }}
{{- $it := list $ $name }}
{{- $own := get $.Values $name }}
{{- if $service.ports.grpc }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
spec:
  clusterIP: None
  # The services ask each instance themselves whether it has started or is draining. If DNS waited for readiness,
  # the PDP and the catalog would each wait for the other's name, and a pod that is leaving would lose its own.
  publishNotReadyAddresses: true
  selector:
    {{- include "xokepoint.selector" $it | nindent 4 }}
  ports:
    - {name: grpc, port: 9090, targetPort: grpc, appProtocol: {{ ternary "grpc" "tls" $mesh }}}
{{- end }}
{{- with $service.front }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "xokepoint.metadata" (list $ .) | nindent 2 }}
  annotations: {{ ($own.service).annotations | default dict | toJson }}
spec:
  {{- if $own.service }}
  type: {{ $own.service.type }}
  {{- else }}
  # For outside gateways, which get only the pods that are ready.
  clusterIP: None
  {{- end }}
  selector:
    {{- include "xokepoint.selector" $it | nindent 4 }}
  ports:
    {{- range $port, $number := $service.ports }}
    {{- if ne $port "grpc" }}
    - {name: {{ $port }}, port: {{ $number }}, targetPort: {{ $port }}, appProtocol: {{ ternary "http" "https" (and $mesh (not $own.httpsSecret)) }}}
    {{- else if eq $name "pdp" }}
    - {name: grpc, port: 9090, targetPort: grpc, appProtocol: {{ ternary "grpc" "tls" $mesh }}}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
