{{- range $name, $service := include "xokepoint.services" . | fromYaml }}
{{- $it := list $ $name }}
{{- $own := get $.Values $name }}
{{- $scheme := include "xokepoint.scheme" $ | upper }}
---
# It has no rights. A mesh tells the services apart by it.
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
spec:
  {{- if not ($own.autoscaling).enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  # Callers find a new pod through DNS, which a cluster may cache for this long. No old one leaves before that.
  minReadySeconds: 30
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "xokepoint.selector" $it | nindent 6 }}
  template:
    {{- include "xokepoint.pod" $it | nindent 4 }}
          args: [serve, {{ $name }}]
          ports:
            - {name: operations, containerPort: 9464}
            {{- range $port, $number := $service.ports }}
            - {name: {{ $port }}, containerPort: {{ $number }}}
            {{- end }}
          # Only readiness depends on other services, so their outage restarts nothing.
          startupProbe:
            httpGet: {path: /health/liveness, port: operations, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/liveness, port: operations, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/readiness, port: operations, scheme: {{ $scheme }}}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 3
      serviceAccountName: {{ include "xokepoint.name" $ }}-{{ $name }}
      # After the drain, the last outcomes and spans are delivered.
      terminationGracePeriodSeconds: {{ add $.Values.drain.delaySeconds $.Values.drain.seconds 20 }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "xokepoint.selector" $it | nindent 14 }}
        {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  # An outage of a store makes every pod unready, which must not stop a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "xokepoint.selector" $it | nindent 6 }}
{{- end }}
