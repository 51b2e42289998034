"""A real Docker engine that shares no network, data or socket with the machine's own."""

import io
import os
import subprocess
import tarfile
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import docker

PROGRAMS = ("dockerd", "containerd", "ip", "nsenter")


class Dockerd(ExitStack):
    def start(self):
        self.home = home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="dockerd")))
        self.host = f"unix://{home}/docker.sock"
        namespace = f"hopreplay-test-{os.getpid()}"
        subprocess.run(["ip", "netns", "add", namespace], check=True)
        self.callback(subprocess.run, ["ip", "netns", "delete", namespace], check=True)
        # Not `ip netns exec`, which mounts a /sys without the cgroups.
        self.inside = ["nsenter", f"--net=/run/netns/{namespace}"]
        subprocess.run([*self.inside, "ip", "link", "set", "lo", "up"], check=True)
        (home / "daemon.json").write_text("{}")
        (home / "containerd.toml").write_text(
            'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]\n'
        )
        self._daemon(
            "containerd",
            f"--config={home}/containerd.toml",
            f"--root={home}/containerd",
            f"--state={home}/containerd-state",
            f"--address={home}/containerd.sock",
        )
        daemon = self._daemon(
            "dockerd",
            f"--config-file={home}/daemon.json",
            f"--containerd={home}/containerd.sock",
            f"--data-root={home}/data",
            f"--exec-root={home}/exec",
            f"--pidfile={home}/pid",
            f"--host={self.host}",
            "--storage-driver=vfs",
            "--iptables=false",
            "--ip-masq=false",
        )
        deadline = time.monotonic() + 60
        while daemon.poll() is None and time.monotonic() < deadline:
            with suppress(docker.errors.DockerException):
                self.api = self.enter_context(closing(docker.APIClient(self.host)))
                return self
            time.sleep(0.2)
        raise RuntimeError(f"the engine did not start:\n{(home / 'log').read_text()[-3000:]}")

    def import_image(self, reference, entrypoint):
        """An all but empty image, to be given the machine's /usr as a volume."""
        content = io.BytesIO()
        with tarfile.open(fileobj=content, mode="w") as archive:
            for name in ("/bin", "/sbin", "/lib", "/lib64", "/tmp"):
                if Path(name).exists():
                    archive.add(name, recursive=False)
        repository, tag = reference.split(":")
        changes = [f'ENTRYPOINT ["{entrypoint}"]', "ENV USER=root"]
        self.api.import_image_from_data(content.getvalue(), repository, tag, changes)

    def _daemon(self, *command):
        with (self.home / "log").open("ab") as log:
            daemon = subprocess.Popen([*self.inside, *command], stdout=log, stderr=log)
        self.callback(daemon.wait, 60)
        self.callback(daemon.terminate)
        return daemon
