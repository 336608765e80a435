{{- range $name := list "pep" "pdp" }}
{{- with (get $.Values $name).autoscaling }}
{{- if .enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "xokepoint.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "xokepoint.name" $ }}-{{ $name }}}
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: ContainerResource
      containerResource:
        name: cpu
        container: {{ $name }}
        target: {type: Utilization, averageUtilization: {{ .cpuPercent }}}
  behavior:
    # A new JVM is busy compiling at first, which is no reason for yet more of them.
    scaleUp: {stabilizationWindowSeconds: 60}
    scaleDown:
      policies: [{type: Percent, value: 25, periodSeconds: 60}]
{{- end }}
{{- end }}
{{- end }}
