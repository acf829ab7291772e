"""The module cephrack_containers."""

from __future__ import annotations

from functools import partial
from typing import TypedDict

from ..core import system, units
from ..core.converge import Change, Work
from ..daemons import authorized_keys, cephadm, cpu_limits, hung_managers

ARGUMENTS = {
    "step": {"type": "str", "required": True, "choices": ["prepare", "limits"]},
    "fsid": {"type": "str", "required": True},
    "user": {"type": "str", "default": "root"},
    "public_key": {"type": "str", "default": "", "no_log": False},
    "cpus": {"type": "dict", "default": {}},
    "timeout": {"type": "int", "default": 900},
}


class Params(TypedDict):
    step: str
    fsid: str
    user: str
    public_key: str
    cpus: dict[str, float | None]
    timeout: int


def compare(params: Params, check_mode: bool) -> Work:
    host, cpus, work = cephadm.Cephadm(params["fsid"]), params["cpus"], Work()
    if params["step"] == "limits":
        return cpu_limits.compare(host, cpus, params["timeout"], check_mode)
    if params["public_key"]:
        work.changes += authorized_keys.grant(params["user"], params["public_key"])
    if (before := system.load_state(cephadm.STATE).get("cpus", {})) != cpus:
        work.changes.append(Change("CPU limits", str(before), str(cpus), partial(cephadm.record, cpus=cpus)))
    for daemon in (daemon for daemon in host.stored() if not daemon.startswith("osd.")):
        work.changes += units.start_change(host.unit(daemon))
    work.changes += hung_managers.restarts()
    return work
