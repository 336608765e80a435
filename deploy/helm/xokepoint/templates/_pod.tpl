{{/* What the pods of the services and of the migration share. It ends inside the container, for more to follow. */}}
{{- define "xokepoint.pod" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $own := get $.Values $name }}
{{- $service := get (include "xokepoint.services" $ | fromYaml) $name }}
{{- $volumes := dict }}
{{- if and $service (ne $.Values.tls.mode "mesh") }}
{{- $_ := set $volumes "tls" (dict "secret" (dict "secretName" (include "xokepoint.tlsSecret" .))) }}
{{- end }}
{{- with $own.httpsSecret }}
{{- $_ := set $volumes "https" (dict "secret" (dict "secretName" .)) }}
{{- end }}
{{- with $.Values.caConfigMap }}
{{- $_ := set $volumes "ca" (dict "configMap" (dict "name" .)) }}
{{- end }}
{{- if and $.Values.database.caConfigMap (or (not $service) $service.database) }}
{{- $_ := set $volumes "database" (dict "configMap" (dict "name" $.Values.database.caConfigMap)) }}
{{- end -}}
metadata:
  labels:
    {{- $labels := include "xokepoint.selector" . | fromYaml }}
    {{- mergeOverwrite dict $.Values.podLabels ($own.podLabels | default dict) $labels | toYaml | nindent 4 }}
  annotations: {{ mergeOverwrite dict $.Values.podAnnotations ($own.podAnnotations | default dict) | toJson }}
spec:
  automountServiceAccountToken: false
  # The variables that they add would start with XOKEPOINT_, like settings.
  enableServiceLinks: false
  securityContext: {{ toJson $.Values.podSecurityContext }}
  {{- with $.Values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- with get $own $key | default (get $.Values $key) }}
  {{ $key }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  volumes:
    - {name: tmp, emptyDir: {sizeLimit: 64Mi}}
    {{- range $volume, $source := $volumes }}
    - {{ set $source "name" $volume | toJson }}
    {{- end }}
  containers:
    - name: {{ $name }}
      {{- with $.Values.image }}
      image: "{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}"
      imagePullPolicy: {{ .pullPolicy }}
      {{- end }}
      env:
        {{- include "xokepoint.env" . | trim | nindent 8 }}
      resources: {{ toJson $own.resources }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        {{- range $volume, $_ := $volumes }}
        - {name: {{ $volume }}, mountPath: /etc/xokepoint/{{ $volume }}, readOnly: true}
        {{- end }}
{{- end }}
