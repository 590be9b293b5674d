#!/usr/bin/python3
"""The Kubernetes and Compose files, as far as they can be tried without a container engine.

Needs etcd, kube-apiserver, kubectl, docker-compose, haproxy and promtool on PATH.
"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installed import TOP, shell

sys.path.insert(0, str(TOP / "tests/cluster"))

from cluster import spare_port, until  # noqa: E402
from child import run  # noqa: E402

TOKEN = "0123456789abcdef" * 3
IMAGE_VARIABLES = dict(re.findall(r"(DOWNRANGE_\w+)=(\S+)",
                                  (TOP / "deploy/container/Dockerfile").read_text()))


def variables_of(container, fields):
    """As the kubelet would expand them."""
    values = {}
    for entry in container["env"]:
        text = entry.get("value") or fields[entry["valueFrom"]["fieldRef"]["fieldPath"]]
        values[entry["name"]] = re.sub(r"\$\((\w+)\)", lambda name: values[name[1]], text)
    return values


class Kubernetes(unittest.TestCase):
    @classmethod
    def serve(cls, command):
        process = cls.enterClassContext(subprocess.Popen(
            command.split(), cwd=cls.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        cls.addClassCleanup(process.kill)

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        etcd, peers, port = f"http://127.0.0.1:{spare_port()}", spare_port(), spare_port()
        (cls.folder / "users").write_text(f"{TOKEN},admin,1,system:masters\n")
        shell("openssl genrsa -out key 2048", cls.folder)
        cls.serve(f"etcd --listen-client-urls {etcd} --advertise-client-urls {etcd} "
                  f"--listen-peer-urls http://127.0.0.1:{peers}")
        cls.serve(f"kube-apiserver --etcd-servers {etcd} --bind-address 127.0.0.1 "
                  f"--advertise-address 127.0.0.1 --endpoint-reconciler-type none "
                  f"--secure-port {port} --cert-dir . --token-auth-file users "
                  "--service-account-issuer tests --service-account-key-file key "
                  "--service-account-signing-key-file key --service-cluster-ip-range 10.0.0.0/24")
        cls.kubectl = (f"kubectl --kubeconfig /dev/null --cache-dir {cls.folder}/cache -n games "
                       f"--server https://127.0.0.1:{port} --token {TOKEN} --warnings-as-errors "
                       f"--certificate-authority {cls.folder}/apiserver.crt")
        until(lambda: subprocess.run(f"{cls.kubectl} get --raw /readyz", shell=True,
                                     capture_output=True).returncode == 0)
        shell(f"{cls.kubectl} create namespace games && {cls.kubectl} label namespace games "
              "pod-security.kubernetes.io/warn=restricted")
        cls.applied = shell(f"{cls.kubectl} apply --validate=strict -k deploy")

    def container_of(self, name):
        found = json.loads(shell(f"{self.kubectl} get {name} -o json"))
        return found["spec"]["template"]["spec"]["containers"][0]

    def test_the_server_takes_every_object_under_the_restricted_policy(self):
        self.assertEqual(self.applied.count(" created\n"), 7, self.applied)

    def test_the_daemon_takes_a_pods_variables(self):
        fields = {"metadata.namespace": "games", "metadata.name": "downrange-1"}
        given = IMAGE_VARIABLES | variables_of(self.container_of("sts/downrange"), fields)
        (self.folder / "tokens").write_text(f"{TOKEN} admin\n")
        given |= {"DOWNRANGE_TOKEN_FILE": f"{self.folder}/tokens",
                  "DOWNRANGE_DATA_DIR": f"{self.folder}/data"}
        done = run("--check-config", env=given)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("DOWNRANGE_", done.stderr)
        self.assertIn("tcp://downrange-1.downrange-nodes.games.svc:7421", done.stdout)

    def test_haproxy_takes_what_the_proxys_command_writes(self):
        proxy = self.container_of("deployment/downrange-proxy")
        given = variables_of(proxy, {"metadata.namespace": "games"}) | {"RUN_DIR": str(self.folder)}
        script = proxy["command"][2].replace("/config", "deploy/haproxy").split("exec ")[0]
        shell(script, **given)
        written = self.folder / "haproxy.cfg"
        self.assertIn("server downrange-2 downrange-2.downrange-nodes.games.svc.cluster.local:7420",
                      written.read_text())
        # Checking must not look those names up.
        written.write_text(written.read_text().replace("last,libc,none", "none"))
        shell(f"haproxy -c -f {written}", **given)


class Compose(unittest.TestCase):
    def test_compose_the_daemon_and_prometheus_take_their_parts(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        configs = json.loads(shell(
            "docker-compose -f deploy/container/compose.yaml config --format json",
            DOWNRANGE_TOKEN=TOKEN, METRICS_TOKEN=TOKEN[::-1]))["configs"]
        for name, config in configs.items():
            (folder / name).write_text(config["content"])
        shell(f"cp deploy/monitoring/alerts.yml {folder}")
        shell("promtool check config prometheus", folder)
        done = run("--check-config", "--token-file", folder / "tokens", "--data-dir", folder,
                   env=IMAGE_VARIABLES)
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
