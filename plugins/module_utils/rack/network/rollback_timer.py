"""A change of the network that undoes itself unless the controller gets back in and confirms it.

The change and its undoing are shell scripts run by systemd, since the module dies with its connection. The timer is
enabled, so a host that reboots during the trial still goes back.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from ..core import system, units, waiting
from ..core.system import HostError

DIRECTORY = f"{system.STATE_DIR}/network-trial"
_LOG = f"{system.STATE_DIR}/network-trial.log"
_LOCK = "/run/cephrack-network.lock"
_NAME = "cephrack-network-rollback"
_UNITS = {
    f"/etc/systemd/system/{_NAME}.service": (
        f"[Unit]\nConditionPathExists={DIRECTORY}/undo\n[Service]\nType=oneshot\nExecStart=/bin/sh {DIRECTORY}/undo\n"
    ),
    f"/etc/systemd/system/{_NAME}.timer": (
        "[Timer]\nOnActiveSec={seconds}\nAccuracySec=1\n[Install]\nWantedBy=timers.target\n"
    ),
}


def is_open() -> bool:
    return os.path.exists(f"{DIRECTORY}/begun")


def begin(change: list[str], undo: list[str], seconds: int) -> None:
    """Returns at once. `change` and `undo` are lines of shell."""
    system.remove_tree(DIRECTORY)
    os.makedirs(DIRECTORY, mode=0o700)
    system.write(_LOG, "")
    header = [f"exec >> {_LOG} 2>&1 9> {_LOCK}", "flock 9", f"[ -d {DIRECTORY} ] || exit 0"]
    closing = [f"rm -r {DIRECTORY}", f"systemctl --quiet disable --now {_NAME}.timer", f"rm {' '.join(_UNITS)}"]
    system.write(f"{DIRECTORY}/undo", "\n".join([*header, f"touch {DIRECTORY}/undoing", *undo, "sync", *closing, ""]))
    # The pause lets the module's answer out first.
    steps = [f"touch {DIRECTORY}/begun", "sync", "sleep 2", "(set -e", *change, ")"]
    outcome = f"if [ $? = 0 ]; then touch {DIRECTORY}/made; else systemctl start --no-block {_NAME}.service; fi"
    system.write(f"{DIRECTORY}/change", "\n".join([*header, *steps, outcome, ""]))
    for path, text in _UNITS.items():
        system.write(path, "# Written by cephrack.\n" + text.format(seconds=seconds))
    system.run("systemctl", "enable", f"{_NAME}.timer")
    system.run("systemctl", "restart", f"{_NAME}.timer")
    # A change that hangs must not keep the lock from its undoing.
    limit = f"--property=RuntimeMaxSec={seconds}"
    system.run("systemd-run", "--quiet", "--collect", limit, "/bin/sh", f"{DIRECTORY}/change")
    system.wait_until(is_open, 20, interval=0.1, to_the_end=True)


@contextmanager
def held() -> Iterator[None]:
    """Keeps the undoing from starting meanwhile. Raises if it has run."""
    # The change itself may have kept the controller from renewing its lease.
    waiting.see_through()
    with system.locked(_LOCK, 300):
        if not is_open() or os.path.exists(f"{DIRECTORY}/undoing"):
            output = "\n".join(system.read_value(_LOG).splitlines()[-8:])
            raise HostError(f"The network change was rolled back, and the host is as it was.\n{output}".strip())
        yield


def is_made() -> bool:
    return os.path.exists(f"{DIRECTORY}/made")


def confirm() -> None:
    os.unlink(f"{DIRECTORY}/undo")
    shutil.rmtree(DIRECTORY)
    os.sync()
    system.run("systemctl", "disable", "--now", "--no-reload", f"{_NAME}.timer")
    for path in _UNITS:
        os.unlink(path)
    units.reload()
