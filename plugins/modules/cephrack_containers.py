#!/usr/bin/python
"""This host's side of cephadm: let the orchestrator in and start what is stopped, or read the CPU limits back."""

from __future__ import annotations

from functools import partial
from typing import Any

from ansible.module_utils.rack import authorized, cephadm, pending, system, units
from ansible.module_utils.rack.converge import Change, Work, converge, drift

ARGUMENTS = {
    "step": {"type": "str", "required": True, "choices": ["prepare", "limits"]},
    "fsid": {"type": "str", "required": True},
    "user": {"type": "str", "default": "root"},
    "public_key": {"type": "str", "default": "", "no_log": False},
    # By kind of daemon; null for no limit.
    "cpus": {"type": "dict", "default": {}},
    "timeout": {"type": "int", "default": 900},
}


def _unlike(host: cephadm.Cephadm, cpus: dict[str, float | None]) -> dict[str, list[str]]:
    """The wanted and the actual limit of each daemon whose running container has another."""
    limits = {name: (cpus.get(name.partition(".")[0], found), found) for name, found in host.cpu_limits().items()}
    return {
        name: [f"{one:g}" if one else "none" for one in pair] for name, pair in limits.items() if len(set(pair)) > 1
    }


def _await_monitor(host: cephadm.Cephadm, cpus: dict[str, float | None], timeout: int) -> None:
    def has_limit() -> bool:
        limits = host.cpu_limits()
        return all(limits.get(name, 0) == cpus.get("mon") for name in host.stored() if name.startswith("mon."))

    if not system.wait_until(has_limit, timeout, interval=3):
        raise system.HostError(f"After {timeout} s the monitor does not run with its CPU limit. See `ceph orch ps`.")


def compare(params: dict[str, Any], check_mode: bool) -> Work:
    host, cpus, work = cephadm.Cephadm(params["fsid"]), params["cpus"], Work()
    if params["step"] == "limits":
        if "mon" in cpus and not check_mode:
            _await_monitor(host, cpus, params["timeout"])
        unlike = _unlike(host, cpus)
        work.drift = [drift(f"{name}: CPU limit", pair[0], pair[1], "its container") for name, pair in unlike.items()]
        if owed := [daemon for daemon in unlike if daemon not in pending.read()]:
            work.changes = [Change(", ".join(owed), None, "to restart", partial(pending.mark, owed, "the CPU limit"))]
        return work
    if params["public_key"]:
        work.changes += authorized.grant(params["user"], params["public_key"])
    if (before := system.load_state(cephadm.STATE).get("cpus", {})) != cpus:
        work.changes.append(Change("CPU limits", str(before), str(cpus), partial(cephadm.record, cpus=cpus)))
    for daemon in (daemon for daemon in host.stored() if not daemon.startswith("osd.")):
        work.changes += units.start_change(host.unit(daemon))
    return work


if __name__ == "__main__":
    converge(ARGUMENTS, compare)
