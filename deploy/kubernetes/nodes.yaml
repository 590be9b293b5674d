# Gives each node its DNS name. A draining node is not ready, and must keep that name.
apiVersion: v1
kind: Service
metadata:
  name: downrange-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: downrange, app.kubernetes.io/component: node}
  ports:
    - {name: http, port: 7420}
    - {name: nng, port: 7421}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: downrange
spec:
  replicas: 3
  serviceName: downrange-nodes
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels {app.kubernetes.io/name: downrange, app.kubernetes.io/component: node}
  template:
    metadata:
      labels: *labels
    spec:
      # The drain, and then time to save what is left.
      terminationGracePeriodSeconds: 2100
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 7420
        fsGroup: 7420
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: *labels}
      containers:
        - name: downranged
          image: downrange
          env:
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: DOWNRANGE_NODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: HOST, value: $(DOWNRANGE_NODE).downrange-nodes.$(NAMESPACE).svc}
            - {name: DOWNRANGE_ADVERTISE_HTTP, value: "http://$(HOST):7420"}
            - {name: DOWNRANGE_ADVERTISE_NNG, value: "tcp://$(HOST):7421"}
            - {name: DOWNRANGE_TOKEN_FILE, value: /secrets/tokens}
            - {name: DOWNRANGE_DATA_DIR, value: /data/downrange}
            # SIGTERM drains: running matches get this long to end.
            - {name: DOWNRANGE_MAX_DRAIN_SECONDS, value: "1800"}
            # The default follows the machine's cores, and not the pod's share of them.
            - {name: DOWNRANGE_WORKERS, value: "4"}
          ports:
            - {name: http, containerPort: 7420}
            - {name: nng, containerPort: 7421}
          # It is alive, though not ready, while it reads its worlds.
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          # No limit on CPU: a throttled tick is a late one.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tokens, mountPath: /secrets, readOnly: true}
      volumes:
        - name: tokens
          secret: {secretName: downrange-tokens, defaultMode: 0440}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: downrange-nodes
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: downrange, app.kubernetes.io/component: node}
