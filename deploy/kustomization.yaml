# kubectl apply -k deploy, after creating the Secret `downrange-tokens`. See the manual's cluster.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/nodes.yaml
  - kubernetes/proxy.yaml
configMapGenerator:
  - name: downrange-proxy
    files: [haproxy/haproxy.cfg, haproxy/with_nodes.sh]
images:
  # Where you pushed the image of container/Dockerfile.
  - {name: downrange, newName: downrange, newTag: latest}
