{{/* A rule with no peers would open its ports to all, so each is left out when its list is empty. */}}

{{- define "xokepoint.commonEgress" -}}
{{- with .Values.networkPolicy.dns }}
- to: {{ toJson . }}
  ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
{{- end }}
{{- range .Values.networkPolicy.extraEgress }}
- {{ toJson . }}
{{- end }}
{{- end }}

{{- define "xokepoint.databaseEgress" }}
- to: {{ toJson .Values.networkPolicy.database }}
  ports: [{port: {{ .Values.database.port }}}]
{{- end }}
