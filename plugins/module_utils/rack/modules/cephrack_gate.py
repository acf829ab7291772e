"""The module cephrack_gate."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypedDict

from ..cluster import gate
from ..cluster.connection import Cluster
from ..core.converge import IN_TURNS, Work
from ..inputs import PendingRestarts

ARGUMENTS = {
    "step": {"type": "str", "required": True, "choices": ["order", "hold", "await", "release"]},
    "hosts": {"type": "dict", "default": {}},
    "daemons": {"type": "list", "elements": "str", "default": []},
    "baseline": {"type": "dict", "default": {}},
    "incarnations": {"type": "dict", "default": {}},
    "outage": {"type": "bool", "default": False},
    "timeout": {"type": "int", "default": 900},
    **IN_TURNS,
}


class Params(TypedDict):
    step: str
    hosts: dict[str, PendingRestarts]
    daemons: list[str]
    baseline: gate.Baseline
    incarnations: dict[str, int]
    outage: bool
    timeout: int
    waited: float | None


def compare(params: Params, check_mode: bool) -> Work:
    cluster, step, timeout = Cluster(), params["step"], params["timeout"]
    if step == "hold":
        changes = gate.hold(cluster, params["daemons"], params["baseline"], params["outage"], timeout)
        return Work(changes, result={"incarnations": gate.incarnations(cluster, params["daemons"])})
    if step == "await":
        gate.await_return(cluster, params["daemons"], params["baseline"], params["incarnations"], timeout)
        return Work()
    if step == "release":
        return Work(gate.release(cluster))
    waiting = {host: one["daemons"] for host, one in params["hosts"].items() if one["daemons"] or one["reboot"]}
    baseline: Mapping[str, object] = params["baseline"]
    if waiting and not baseline and not check_mode:
        baseline = gate.baseline(cluster, timeout)
    steps = gate.order(cluster, waiting, [host for host in waiting if params["hosts"][host]["reboot"]])
    stranded = [
        {"host": host, "daemons": one["stranded"], "reboot": False, "stranded": True}
        for host, one in params["hosts"].items()
        if one.get("stranded")
    ]
    return Work(result={"steps": stranded + steps, "baseline": baseline})
