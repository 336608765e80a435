{{- if .Values.migrate.enabled }}
{{- $it := list . "migrate" }}
{{- if .Values.networkPolicy.enabled }}
# A hook too, since the job runs before the release's own policies are made or changed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  podSelector:
    matchLabels:
      {{- include "xokepoint.selector" $it | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    {{- include "xokepoint.databaseEgress" . | trim | nindent 4 }}
    {{- include "xokepoint.commonEgress" . | trim | nindent 4 }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "xokepoint.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    {{- include "xokepoint.pod" $it | nindent 4 }}
          args: [migrate]
      restartPolicy: Never
{{- end }}
