# Where games create their worlds.
apiVersion: v1
kind: Service
metadata:
  name: downrange
spec:
  selector: {app.kubernetes.io/name: downrange, app.kubernetes.io/component: proxy}
  # Each proxy has its own table of keys, so a caller's retry should meet the same one.
  sessionAffinity: ClientIP
  ports:
    - {name: http, port: 7400}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: downrange-proxy
spec:
  replicas: 2
  selector:
    matchLabels: &labels {app.kubernetes.io/name: downrange, app.kubernetes.io/component: proxy}
  template:
    metadata:
      labels: *labels
    spec:
      terminationGracePeriodSeconds: 70
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: haproxy
          image: haproxy:2.6
          command:
            - sh
            - -ec
            - |
              for node in $NODES; do set -- "$@" "$node=$node.$DOMAIN:7420"; done
              sh /config/with_nodes.sh "$@" >"$RUN_DIR/haproxy.cfg"
              exec haproxy -W -db -f "$RUN_DIR/haproxy.cfg"
          env:
            # List a new node once it has its levels.
            - {name: NODES, value: downrange-0 downrange-1 downrange-2}
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: DOMAIN, value: downrange-nodes.$(NAMESPACE).svc.cluster.local}
            - {name: LISTEN, value: "0.0.0.0:7400"}
            - {name: RUN_DIR, value: /run/haproxy}
          ports:
            - {name: http, containerPort: 7400}
          # Not /readyz: with every node draining, their worlds must still be reached.
          readinessProbe:
            tcpSocket: {port: http}
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: run, mountPath: /run/haproxy}
      volumes:
        - {name: config, configMap: {name: downrange-proxy}}
        - {name: run, emptyDir: {}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: downrange-proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: downrange, app.kubernetes.io/component: proxy}
