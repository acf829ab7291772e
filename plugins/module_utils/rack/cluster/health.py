"""Whether the cluster is the one that was planned, and well."""

from __future__ import annotations

from typing import Any

from ..core.amounts import amount
from ..inputs import Expected
from .connection import Cluster

_PYO3_REMEDY = (
    "The manager's modules cannot load, because a Python library on this host (bcrypt or cryptography, built with a "
    "recent PyO3) refuses the manager's sub-interpreters; Debian 13's packages have this fault. Use Ceph packages "
    "that work around it, or put the managers on another distribution."
)


def read(cluster: Cluster) -> dict[str, Any]:
    return {
        "status": cluster.json("status"),
        "health": cluster.json("health", detail="detail"),
        "tree": cluster.json("osd tree"),
        "osdmap": cluster.json("osd dump"),
        "mgrmap": cluster.json("mgr dump"),
    }


def gateways(status: dict[str, Any]) -> list[dict[str, Any]]:
    """Those that have registered. One that has died stays listed for a minute."""
    daemons = status.get("servicemap", {}).get("services", {}).get("rgw", {}).get("daemons", {})
    return [one for one in daemons.values() if isinstance(one, dict)]


def problems(state: dict[str, Any], wanted: Expected) -> list[str]:
    status, mgrmap = state["status"], state["mgrmap"]
    found = [f"mon.{name} is not in the quorum." for name in wanted["monitors"] if name not in status["quorum_names"]]
    managers = [mgrmap["active_name"] if mgrmap["available"] else None, *(one["name"] for one in mgrmap["standbys"])]
    # cephadm adds a dot and some letters to the host's name.
    hosts = {name.partition(".")[0] for name in managers if name}
    found += [f"mgr.{name} is not running." for name in wanted["managers"] if name not in (*managers, *hosts)]
    serves = {one["metadata"].get("hostname", "").partition(".")[0] for one in gateways(status)}
    found += [f"{name} has no gateway running." for name in wanted.get("gateways", []) if name not in serves]

    serving = {osd["osd"] for osd in state["osdmap"]["osds"] if osd["up"] and osd["in"]}
    buckets = {node["name"]: node.get("children", []) for node in state["tree"]["nodes"]}
    for host, count in wanted["osds"].items():
        if (up := len(serving.intersection(buckets.get(host, [])))) < count:
            found.append(f"{host} has {up} of its {count} OSDs up and in.")

    found += _inactive(state)
    for code, check in state["health"]["checks"].items():
        if code not in wanted["accept"] and not check.get("muted"):
            details = [line["message"] for line in check.get("detail", [])]
            found.append(" ".join([f"{code}: {check['summary']['message']}.", *details[:2]]))
            found += [_PYO3_REMEDY] if any("PyO3" in line for line in details) else []
    return found


def _inactive(state: dict[str, Any]) -> list[str]:
    """Health lags behind a new pool, so its placement groups are counted too."""
    planned = sum(pool["pg_num"] for pool in state["osdmap"]["pools"])
    states = state["status"]["pgmap"].get("pgs_by_state", [])
    active = sum(entry["count"] for entry in states if "active" in entry["state_name"].split("+"))
    return [f"{active} of {planned} placement groups are active."] if active < planned else []


def unsettled(status: dict[str, Any], states: tuple[str, ...]) -> list[str]:
    """The placement groups that serve no I/O, or are in one of these states. Scrubbing is neither."""
    return [
        f"{entry['count']} placement groups are {entry['state_name']}."
        for entry in status["pgmap"].get("pgs_by_state", [])
        if "active" not in (words := set(entry["state_name"].split("+"))) or words & {"stale", *states}
    ]


def is_hopeless(found: list[str]) -> bool:
    """Waiting does not mend these."""
    return _PYO3_REMEDY in found or any(line.startswith(("RECENT_", "OSDMAP_FLAGS")) for line in found)


def may_be_a_new_pool(state: dict[str, Any], found: list[str]) -> bool:
    """Whether these problems are all of the kind that a new pool causes for a few seconds."""
    return all(line in _inactive(state) or line.startswith("POOL_APP_NOT_ENABLED") for line in found)


def summary(state: dict[str, Any]) -> list[str]:
    status, osds = state["status"], state["osdmap"]["osds"]
    lines = [
        f"{state['health']['status']}  cluster {status['fsid']}",
        f"monitors  {len(status['quorum_names'])} in quorum: {', '.join(status['quorum_names'])}",
        f"manager   {state['mgrmap']['active_name']}, and {len(state['mgrmap']['standbys'])} on standby",
        f"OSDs      {sum(osd['up'] for osd in osds)} of {len(osds)} up, {sum(osd['in'] for osd in osds)} in",
        f"capacity  {amount(status['pgmap']['bytes_avail'])} free of {amount(status['pgmap']['bytes_total'])}, raw",
    ]
    for pool in state["osdmap"]["pools"]:
        if not pool["pool_name"].startswith("."):
            shape = f"size {pool['size']}, {pool['pg_num_target']} PGs, autoscaler {pool['pg_autoscale_mode']}"
            lines.append(f"pool      {pool['pool_name']}: {shape}")
    return lines + [f"warning   {code}: {one['summary']['message']}" for code, one in state["health"]["checks"].items()]
