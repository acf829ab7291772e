"""The Ceph daemons on this host, asked through their admin sockets."""

from __future__ import annotations

import glob
import json
import os
import socket
import struct
import time
from typing import Any

from . import cephadm, conf, runtime

# Both ends of a connection must agree on these, so they cannot be changed one daemon at a time.
WIRE_OPTIONS = ("auth_cluster_required", "auth_service_required", "ms_crc_data", "ms_crc_header")

_ANSWER_SECONDS = 30
_silent_until: dict[str, float] = {}


def ask(path: str, prefix: str, **arguments: Any) -> Any:
    """The daemon's answer, or None if it gives none."""
    if time.monotonic() < _silent_until.get(path, 0):
        return None
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_ANSWER_SECONDS)
            connection.connect(path)
            connection.sendall(json.dumps({"prefix": prefix, "format": "json", **arguments}).encode() + b"\0")
            with connection.makefile("rb") as stream:
                return json.loads(stream.read(struct.unpack(">I", stream.read(4))[0]))
    except socket.timeout:
        # A daemon that hangs would cost this long at every question.
        _silent_until[path] = time.monotonic() + 60
        return None
    except (OSError, ValueError, struct.error):
        return None


def hangs(path: str) -> bool:
    """Whether the daemon leaves a question unanswered. One that is starting or has ended refuses it."""
    return ask(path, "config get", var="fsid") is None and time.monotonic() < _silent_until.get(path, 0)


def sockets(*kinds: str) -> dict[str, str]:
    """Admin sockets by daemon name, such as osd.3."""
    folder = runtime.here().sockets
    paths = (path for kind in kinds for path in sorted(glob.glob(f"{folder}/ceph-{kind}.*.asok")))
    return {os.path.basename(path)[len("ceph-") : -len(".asok")]: path for path in paths}


def wire_settings(path: str) -> dict[str, str] | None:
    answers = [ask(path, "config get", var=option) for option in WIRE_OPTIONS]
    return None if None in answers else {name: value for answer in answers for name, value in answer.items()}


def mon_status() -> dict[str, Any] | None:
    return next(filter(None, (ask(path, "mon_status") for path in sockets("mon").values())), None)


def own_fsid() -> str | None:
    """The cluster that this host belongs to."""
    status, contained = mon_status(), cephadm.find()
    return str(status["monmap"]["fsid"]) if status else contained.fsid if contained else conf.own_fsid()


def in_quorum() -> bool:
    return (mon_status() or {}).get("state") in ("leader", "peon")
