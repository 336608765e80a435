{{- $fronts := dict "gateway" (list .Values.pep.ingress .Values.publicUrl) "admin" (list .Values.catalog.ingress .Values.adminUrl) }}
{{- range $front, $given := $fronts }}
{{- with first $given }}
{{- if .enabled }}
{{- $host := (urlParse (last $given)).hostname }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "xokepoint.metadata" (list $ $front) | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "xokepoint.name" $ }}-{{ $front }}, port: {name: {{ $front }}}}
{{- end }}
{{- end }}
{{- end }}
