# Two nodes on a store of your own. This has not been tried on a cluster.
# docs/operations.md says how to make the image, and the two Secrets that it needs.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tagyard
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: tagyard}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tagyard}
    spec:
      # Otherwise the Service sets TAGYARD_PORT to a URL, which the server would refuse.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The pause below, then 20 seconds for calls and 10 for waiting writes.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: tagyard}
      containers:
        - name: tagyard
          image: tagyard # Replace it with the name that you pushed.
          args: [serve, --config, /etc/tagyard/tagyard.yaml]
          env:
            - name: TAGYARD_STORE
              valueFrom:
                secretKeyRef: {name: tagyard-store, key: url}
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
          # A node listens once it has migrated its store. Allow longer for a large one.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Keeps serving until the Service has stopped sending calls here.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            # The whole folder: a file mounted with subPath is never updated.
            - {name: config, mountPath: /etc/tagyard, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          secret: {secretName: tagyard-config}
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: tagyard
spec:
  selector: {app.kubernetes.io/name: tagyard}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tagyard
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: tagyard}
