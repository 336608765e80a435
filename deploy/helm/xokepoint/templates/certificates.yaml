{{- if eq .Values.tls.mode "certManager" }}
{{- $release := include "xokepoint.name" . }}
{{- if not .Values.tls.issuerRef }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "xokepoint.metadata" (list . "root") | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "xokepoint.metadata" (list . "ca") | nindent 2 }}
spec:
  isCA: true
  commonName: {{ $release }}-ca
  secretName: {{ $release }}-ca
  duration: 87600h
  # With a new key, renewed certificates would not be trusted by the pods that still have old ones.
  privateKey: {algorithm: ECDSA, size: 256, rotationPolicy: Never}
  issuerRef: {kind: Issuer, name: {{ $release }}-root}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "xokepoint.metadata" (list . "ca") | nindent 2 }}
spec:
  ca: {secretName: {{ $release }}-ca}
{{- end }}
{{- range $name, $service := include "xokepoint.services" . | fromYaml }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "xokepoint.metadata" (list $ $name) | nindent 2 }}
spec:
  secretName: {{ include "xokepoint.tlsSecret" (list $ $name) }}
  commonName: {{ $release }}-{{ $name }}
  dnsNames:
    {{- if $service.ports.grpc }}
    - {{ include "xokepoint.host" (list $ $name) }}
    {{- end }}
    {{- with $service.front }}
    - {{ include "xokepoint.host" (list $ .) }}
    {{- end }}
    {{- if eq $name "catalog" }}
    # For `kubectl port-forward`.
    - localhost
    {{- end }}
  usages: [digital signature, server auth, client auth]
  privateKey: {algorithm: ECDSA, size: 256, encoding: PKCS8, rotationPolicy: Always}
  issuerRef: {{ $.Values.tls.issuerRef | default (dict "kind" "Issuer" "name" (print $release "-ca")) | toJson }}
{{- end }}
{{- end }}
