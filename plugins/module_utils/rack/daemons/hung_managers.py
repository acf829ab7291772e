"""Managers in cephadm's containers that run and no longer answer.

Each change of an option wakes every manager module and cephadm's loop. If the next change arrives just then, ceph-mgr
can deadlock between the locks of its own options, of its modules' options and of Python. It stays so until it is
restarted, and while a cluster is being made it has no standby.
"""

from __future__ import annotations

from functools import partial

from ..core.converge import Change
from . import admin_socket, cephadm


def restarts() -> list[Change]:
    if not (host := cephadm.find()):
        return []
    hung = [daemon for daemon, path in admin_socket.sockets("mgr").items() if admin_socket.hangs(path)]
    return [Change(daemon, "not answering", "restarted", partial(host.restart, [daemon])) for daemon in hung]
