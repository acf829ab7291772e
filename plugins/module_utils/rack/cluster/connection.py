"""A connection to the cluster."""

from __future__ import annotations

import atexit
import base64
import errno
import inspect
import json
import lzma
import os
import select
import subprocess
import time
from functools import cache
from typing import Any

from ..core import system
from ..core.system import HostError
from ..daemons import admin_socket, cephadm, conf, runtime
from . import relay

CONF, ADMIN_KEYRING, BOOTSTRAP_OSD_KEYRING = conf.FILE, conf.ADMIN_KEYRING, conf.BOOTSTRAP_OSD_KEYRING

# Monitors refuse a value of over 64 KiB, so a record that comes near that is compressed.
_PLAIN_BYTES = 60_000


class CommandError(HostError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Cluster:
    def __init__(self, name: str = "client.admin", keyring: str = ADMIN_KEYRING, timeout: int = 120) -> None:
        self._process = subprocess.Popen(
            _ceph_python("-c", inspect.getsource(relay), share=os.path.dirname(keyring)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        atexit.register(self._process.kill)
        options = {"keyring": keyring, "client_mount_timeout": str(timeout), "auth_client_required": "cephx, none"}
        # While checksums are being switched, ceph.conf and the running monitor disagree, and the monitor is right.
        for path in admin_socket.sockets("mon").values():
            options.update(
                {key: value for key, value in (admin_socket.wire_settings(path) or {}).items() if "crc" in key}
            )
        request = {"target": "connect", "name": name, "options": options}
        self._request("Connecting to the monitors", request, timeout + 10)

    @classmethod
    def unless_absent(cls, check_mode: bool) -> Cluster | None:
        """In check mode on blank hosts there is no cluster yet, and everything is still to do."""
        if not check_mode:
            return cls()
        return cls._shared() if os.path.exists(ADMIN_KEYRING) and admin_socket.in_quorum() else None

    @classmethod
    @cache
    def _shared(cls) -> Cluster:
        """For the modules that run together."""
        return cls()

    def text(self, prefix: str, data: str = "", target: str = "mon", **arguments: Any) -> str:
        """`data` is the command's input. An argument of that name is given as `data_`."""
        arguments = {name.removesuffix("_"): value for name, value in arguments.items()}
        # The orchestrator answers some commands only when it has been to a host.
        timeout = 600 if prefix.startswith("orch ") else 120
        request = {"target": target, "command": {"prefix": prefix, **arguments}, "input": data}
        words = " ".join([prefix, *(str(value) for key, value in arguments.items() if key != "format")])
        for _ in range(20):
            try:
                return self._request(f"`ceph {words}`", request, timeout)
            except CommandError as error:
                if error.status != -errno.EAGAIN:
                    raise
                time.sleep(1)
        return self._request(f"`ceph {words}`", request, timeout)

    def objection(self, prefix: str, **arguments: Any) -> str | None:
        """For questions such as ok-to-stop: None for yes, and otherwise Ceph's reason."""
        request = {"target": "mon", "command": {"prefix": prefix, **arguments}, "input": ""}
        try:
            self._request(f"`ceph {prefix}`", request, 120)
        except CommandError as error:
            if -error.status not in (errno.EBUSY, errno.EAGAIN):
                raise
            return str(error).partition("failed: ")[2].strip() or "Ceph gave no reason."
        return None

    def json(self, prefix: str, target: str = "mon", **arguments: Any) -> Any:
        return json.loads(self.text(prefix, target=target, format="json", **arguments))

    def binary(self, prefix: str, data: bytes = b"", **arguments: Any) -> bytes:
        request = {"target": "mon", "command": {"prefix": prefix, **arguments}, "input": data.hex(), "binary": True}
        return bytes.fromhex(self._request(f"`ceph {prefix}`", request, 120))

    def stored(self, key: str) -> str | None:
        try:
            return self.text("config-key get", key=key)
        except CommandError as error:
            if error.status != -errno.ENOENT:
                raise
            return None

    def recall(self, name: str) -> dict[str, Any]:
        """A record that cephrack keeps in the cluster, where every controller finds it."""
        return unpack(self.stored(f"cephrack/{name}") or "{}")

    def remember(self, name: str, record: dict[str, Any]) -> None:
        self.text("config-key set", pack(record), key=f"cephrack/{name}")

    def forget(self, name: str) -> None:
        self.text("config-key rm", key=f"cephrack/{name}")

    def records(self) -> dict[str, Any]:
        found = self.json("config-key dump", key="cephrack/")
        return {name[len("cephrack/") :]: unpack(text) for name, text in found.items()}

    def round_trip(self, pool: str, image: str) -> int:
        """Write random data to a new RBD image, read it back and remove the image. Returns the number of bytes."""
        request = {"target": "rbd", "pool": pool, "image": image}
        return int(self._request(f"Writing and reading an RBD image in pool {pool}", request, 180))

    def data_pool(self, pool: str, value: str | None = None) -> str:
        """Where the pool's new images keep their data. With a value it is set, and with an empty one unset."""
        request = {"target": "data pool", "pool": pool, "value": value}
        return self._request(f"Reading RBD's settings in pool {pool}", request, 180)

    def has_object(self, pool: str, name: str) -> bool:
        return bool(self._request(f"Reading pool {pool}", {"target": "object", "pool": pool, "name": name}, 180))

    def _request(self, what: str, request: dict[str, Any], timeout: float) -> str:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        answers = [self._process.stdout]
        if not system.wait_until(lambda: bool(select.select(answers, [], [], min(timeout, 2))[0]), timeout, interval=0):
            self._process.kill()
            raise HostError(f"{what} got no answer within {timeout:.0f} s. See `ceph status` on this host.")
        line = self._process.stdout.readline()
        if not line:
            advice = "Install ceph-common, or with cephadm see that podman can run the image."
            raise HostError(f"{what} failed: Ceph's Python bindings do not load. {advice}")
        answer = json.loads(line)
        if answer["status"]:
            raise CommandError(f"{what} failed: {answer['message']}", answer["status"])
        return str(answer["output"])


def pack(record: dict[str, Any]) -> str:
    text = json.dumps(record)
    if len(text) <= _PLAIN_BYTES:
        return text
    return json.dumps({"lzma": base64.b64encode(lzma.compress(text.encode())).decode()})


def unpack(text: str) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(text)
    return unpack(lzma.decompress(base64.b64decode(record["lzma"])).decode()) if "lzma" in record else record


def client(*words: str, share: str = "/etc/ceph") -> list[str]:
    """A command line for one of Ceph's client programs. A host of cephadm's may have them in its image only."""
    if cephadm.has_tools():
        return (cephadm.find() or cephadm.Cephadm("")).command(*words, share=["/etc/ceph", share])
    return list(words) if system.installed("ceph") else runtime.here().command(*words, share=["/etc/ceph", share])


def _ceph_python(*arguments: str, share: str) -> list[str]:
    script = system.read("/usr/bin/ceph") or ""
    if script.startswith("#!") and not cephadm.has_tools():
        return [*script.partition("\n")[0][2:].split(), *arguments]
    return client("python3", *arguments, share=share)
