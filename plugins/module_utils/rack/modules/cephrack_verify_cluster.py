"""The module cephrack_verify_cluster."""

from __future__ import annotations

from typing import Any, TypedDict

from ..cluster import health, orchestrator
from ..cluster.connection import Cluster
from ..core import system, waiting
from ..core.converge import IN_TURNS, Work, drift
from ..inputs import Expected

_EXPECT = {
    "monitors": {"type": "list", "elements": "str", "default": []},
    "managers": {"type": "list", "elements": "str", "default": []},
    "gateways": {"type": "list", "elements": "str", "default": []},
    "osds": {"type": "dict", "default": {}},
    "rbd_pool": {"type": "str"},
    "accept": {"type": "list", "elements": "str", "default": []},
}
ARGUMENTS = {
    "expect": {"type": "dict", "default": {}, "options": _EXPECT},
    "timeout": {"type": "int", "default": 600},
    **IN_TURNS,
}
# Ceph makes placement groups unasked, for the manager's pool and the autoscaler, and they take seconds to report.
_PEERING_SECONDS = 30


class Params(TypedDict):
    expect: Expected
    timeout: int
    waited: float | None


def compare(params: Params, check_mode: bool) -> Work:
    cluster = Cluster.unless_absent(check_mode)
    if not cluster:
        return Work(result={"summary": ["There is no cluster to verify yet."]})
    state: dict[str, Any] = {}

    def awaited() -> list[str]:
        state.update(health.read(cluster))
        found = health.problems(state, params["expect"])
        if check_mode:
            return found if health.may_be_a_new_pool(state, found) else []
        orchestrator.refresh(cluster, state["health"]["checks"])
        return [] if health.is_hopeless(found) else found

    waiting.until_clear(awaited, min(_PEERING_SECONDS, params["timeout"]) if check_mode else params["timeout"])
    summary, problems = health.summary(state), health.problems(state, params["expect"])
    if check_mode:
        summary += [f"not yet   {problem}" for problem in problems]
    elif problems:
        advice = "See `ceph health detail`. To go on despite a health check, add its code to cephrack_accept."
        raise system.HostError("\n".join(["The cluster is not as planned:", *problems, advice]))
    else:
        # For half a minute the monitors still vouch for a manager that has died, so it is asked itself.
        cluster.json("pg stat", target="mgr")
    if not check_mode and (pool := params["expect"]["rbd_pool"]):
        written = cluster.round_trip(pool, f"cephrack-verify-{state['status']['fsid']}")
        summary.append(f"RBD       wrote {written // 2**20} MiB to an image in pool {pool} and read it back intact")
    return Work(
        drift=[drift("cluster", "healthy and as planned", one) for one in problems], result={"summary": summary}
    )
