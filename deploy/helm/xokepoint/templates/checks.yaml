{{- /* Names everything that is missing at once. values.schema.json checks the form of what is there. */}}
{{- $faults := list }}
{{- with .Values }}
{{- $mesh := eq .tls.mode "mesh" }}
{{- $policy := .networkPolicy }}
{{- $open := not $policy.enabled }}
{{- $checks := list
  (list .image.repository "image.repository is required: where you pushed the image of deploy/Dockerfile.")
  (list .publicUrl "publicUrl is required: the gateway's URL as agents see it.")
  (list .keysSecret "keysSecret is required: a Secret made from the keys.env of deploy/keys.")
  (list .database.host "database.host is required: your PostgreSQL.")
  (list .database.password.secret "database.password.secret is required: the Secret that holds the password.")
  (list .openfga.host "openfga.host is required: your OpenFGA.")
  (list .openfga.key.secret "openfga.key.secret is required: the Secret that holds the preshared key.")
  (list (or $mesh (ne .database.sslMode "disable")) "database.sslMode: disable needs tls.mode: mesh.")
  (list (or $mesh .openfga.tls) "openfga.tls: false needs tls.mode: mesh.")
  (list (or .adminUrl (not .catalog.ingress.enabled)) "adminUrl is required with catalog.ingress.")
  (list (or .monitoring.podMonitor.enabled (not .monitoring.prometheusRule.enabled))
    "monitoring.prometheusRule needs monitoring.podMonitor, whose labels the alerts use.")
  (list (or $open $policy.database) "networkPolicy.database is required: the peers where PostgreSQL is.")
  (list (or $open $policy.openfga) "networkPolicy.openfga is required: the peers where OpenFGA is.")
  (list (or $open $policy.agents (not .pep.ingress.enabled))
    "networkPolicy.agents is required with pep.ingress: the peers where its controller is.")
  (list (or $open $policy.administrators (not .catalog.ingress.enabled))
    "networkPolicy.administrators is required with catalog.ingress: the peers where its controller is.")
  (list (or $open $policy.prometheus (not .monitoring.podMonitor.enabled))
    "networkPolicy.prometheus is required with monitoring.podMonitor: the peers where Prometheus is.")
  (list (or $open $policy.collector (not .otlpEndpoint))
    "networkPolicy.collector is required with otlpEndpoint: a rule that leads to the collector.")
  (list (le (int .pep.autoscaling.minReplicas) (int .pep.autoscaling.maxReplicas))
    "pep.autoscaling.minReplicas is above maxReplicas.")
  (list (le (int .pdp.autoscaling.minReplicas) (int .pdp.autoscaling.maxReplicas))
    "pdp.autoscaling.minReplicas is above maxReplicas.")
}}
{{- range $checks }}
{{- if not (first .) }}{{ $faults = append $faults (last .) }}{{ end }}
{{- end }}
{{- end }}
{{- if $faults }}
{{- fail (print "\n" (join "\n" $faults)) }}
{{- end }}
