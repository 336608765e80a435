{{/* These give settings without their prefix. A value is text, or the {name, key} of a Secret. */}}

{{- define "xokepoint.commonSettings" -}}
{{- if eq .Values.tls.mode "mesh" }}
MESH_TLS: "true"
{{- end }}
{{- if .Values.caConfigMap }}
CA_FILE: /etc/xokepoint/ca/ca.crt
{{- end }}
{{- end }}

{{- define "xokepoint.databaseSettings" -}}
{{- with .Values.database }}
{{- $url := printf "jdbc:postgresql://%s:%d/%s?sslmode=%s" .host (int .port) (urlquery .name) .sslMode }}
{{- if .caConfigMap }}
{{- $url = print $url "&sslrootcert=/etc/xokepoint/database/ca.crt" }}
{{- else if hasPrefix "verify" .sslMode }}
{{- $url = print $url "&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory" }}
{{- end }}
DATABASE_URL: {{ quote $url }}
DATABASE_USER: {{ quote .user }}
DATABASE_PASSWORD: {name: {{ quote .password.secret }}, key: {{ quote .password.key }}}
{{- end }}
{{- end }}

{{- define "xokepoint.serviceSettings" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $services := include "xokepoint.services" $ | fromYaml }}
{{- $service := get $services $name }}
{{- $keys := quote $.Values.keysSecret }}
DRAIN_DELAY_SECONDS: {{ $.Values.drain.delaySeconds }}
DRAIN_SECONDS: {{ $.Values.drain.seconds }}
{{ upper $name }}_OPERATIONS_LISTEN: 0.0.0.0:9464
{{- range $port, $number := $service.ports }}
{{ ternary $name $port (eq $port "grpc") | upper }}_LISTEN: 0.0.0.0:{{ $number }}
{{- end }}

{{- range $service.calls }}
{{ upper . }}_ADDRESS: {{ include "xokepoint.host" (list $ .) }}:9090
{{- end }}
{{- if $service.calls }}
CREDENTIAL: {name: {{ $keys }}, key: {{ upper $name }}_CREDENTIAL}
{{- end }}
{{- range $caller, $other := $services }}
{{- if has $name $other.calls }}
{{ upper $caller }}_CREDENTIAL_SHA256: {name: {{ $keys }}, key: {{ upper $caller }}_CREDENTIAL_SHA256}
{{- end }}
{{- end }}
{{- range append ($service.keys | default list) "METRICS_TOKEN_SHA256" }}
{{ . }}: {name: {{ $keys }}, key: {{ . }}}
{{- end }}

{{- if ne $.Values.tls.mode "mesh" }}
TLS_CERT_FILE: /etc/xokepoint/tls/tls.crt
TLS_KEY_FILE: /etc/xokepoint/tls/tls.key
TLS_CA_FILE: /etc/xokepoint/tls/ca.crt
{{- end }}
{{- if (get $.Values $name).httpsSecret }}
HTTPS_CERT_FILE: /etc/xokepoint/https/tls.crt
HTTPS_KEY_FILE: /etc/xokepoint/https/tls.key
{{- end }}

{{- with $.Values.openfga }}
{{- if eq $name "pdp" }}
OPENFGA_ADDRESS: {{ printf "%s%s:%d" (ternary "https://" "" .tls) .host (int .grpcPort) | quote }}
{{- else if eq $name "catalog" }}
OPENFGA_URL: {{ printf "%s://%s:%d" (ternary "https" "http" .tls) .host (int .httpPort) | quote }}
PUBLIC_URL: {{ quote $.Values.publicUrl }}
ADMIN_URL: {{ include "xokepoint.adminUrl" $ | quote }}
{{- end }}
{{- if $service.openfga }}
OPENFGA_KEY: {name: {{ quote .key.secret }}, key: {{ quote .key.key }}}
{{- end }}
{{- end }}
{{- if $service.database }}
{{ include "xokepoint.databaseSettings" $ }}
{{- end }}
{{- end }}

{{- define "xokepoint.env" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $own := get $.Values $name }}
{{- $text := include "xokepoint.commonSettings" $ }}
{{- if eq $name "migrate" }}
{{- $text = print $text "\n" (include "xokepoint.databaseSettings" $) }}
{{- else }}
{{- $text = print $text "\n" (include "xokepoint.serviceSettings" .) }}
{{- end }}
{{- $settings := fromYaml $text }}
{{- range $key, $value := mergeOverwrite dict $.Values.settings ($own.settings | default dict) }}
{{- if or (hasKey $settings $key) (eq $key "MESH_TLS") }}
{{- fail (printf "settings.%s is set by the chart, from its other values." $key) }}
{{- end }}
{{- $_ := set $settings $key $value }}
{{- end }}
{{- range $key, $value := $settings }}
- name: XOKEPOINT_{{ $key }}
  {{- if kindIs "map" $value }}
  valueFrom: {secretKeyRef: {{ toJson $value }}}
  {{- else }}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
  {{- end }}
{{- end }}
{{- with $.Values.otlpEndpoint }}
- name: OTEL_EXPORTER_OTLP_ENDPOINT
  value: {{ quote . }}
{{- end }}
{{- with concat $.Values.env ($own.env | default list) }}
{{ toYaml . }}
{{- end }}
{{- end }}
