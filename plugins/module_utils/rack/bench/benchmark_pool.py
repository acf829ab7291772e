"""The pool that benchmarks work in, and the state of the cluster around it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..cluster import health, options, pools
from ..cluster.connection import Cluster, client
from ..core import system
from ..core.converge import Change
from ..core.system import HostError
from ..inputs import Erasure, Pool, PoolShape
from . import conditions, service_data

POOL = "cephrack-benchmark"
_SECOND = f"{POOL}-data"
_OWN = (POOL, _SECOND)
_ENTITY = f"client.{POOL}"
_RECORD = "benchmark"
_OWN_IMAGE = re.compile(r"fio-\d+-\d+(-rival)?")
# Of the pool that has only the headers of an erasure-coded benchmark's images.
_FEW_GROUPS = 8
_BUSY = ("creating", "peering", "degraded", "undersized", "remapped", "recovering", "backfilling", "premerge")
_EMPTY_RBD = ("rbd_directory", "rbd_info", "rbd_trash", "rbd_children")
# A gateway works in these without any client: it goes through its 127 lists of expiring objects every ten minutes.
_HOUSEKEEPING = (".rgw.log", ".rgw.gc", ".rgw.control", ".rgw.meta")
_QUIET_SECONDS = 20
_ALLOW = "mon_allow_pool_delete"


def _own_pool(cluster: Cluster) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    """The pool, if it exists, and the record that is written before it is made."""
    record = cluster.recall(_RECORD)
    found = {one["pool_name"]: one for one in cluster.json("osd dump")["pools"]}
    for name, key in ((POOL, "pool_id"), (_SECOND, "second_id")):
        if name in found and record.get(key, -1) not in (None, found[name]["pool"]):
            raise HostError(f"The cluster has a pool {name} that cephrack did not make. It is left alone; rename it.")
    return found.get(POOL), record


def survey(cluster: Cluster, strict: bool, services: dict[str, str]) -> dict[str, Any]:
    """`strict` also asks which pools hold data. For `services` see service_data."""
    pool, record = _own_pool(cluster)
    others = [one for one in cluster.json("osd dump")["pools"] if one["pool_name"] not in _OWN]
    # Rates outlast their I/O by some seconds, such as that of site.yml's own test.
    system.wait_until(lambda: not _busy_pools(cluster), _QUIET_SECONDS, interval=1)
    usage, idle = cluster.json("osd df", target="mgr")["nodes"], record["shape"]["idle_osds"] if record else []
    # Ceph gives no size for an OSD that is out.
    usage = [{**one, "kb": one["kb"] or int(one["crush_weight"] * 2**30) * (one["id"] in idle)} for one in usage]
    database = options.read(cluster)
    for_clients = {**database.get("global", {}), **database.get("client", {})}
    return {
        "shape": record["shape"] if pool else None,
        "filled": record["filled"] if pool else [],
        "stored_bytes": sum(one["stats"]["bytes_used"] for one in cluster.json("df")["pools"] if one["name"] in _OWN),
        "services": service_data.describe(cluster, services),
        "osds": [
            {
                "id": one["id"],
                "class": one.get("device_class"),
                "bytes": one["kb"] * 1024,
                "used": one["kb_used"] * 1024,
            }
            for one in usage
            if one["kb"] and (one["reweight"] or one["id"] in idle)
        ],
        "nearfull": cluster.json("osd dump")["nearfull_ratio"],
        "placed_groups": sum(one["pg_num_target"] * one["size"] for one in others),
        "group_limit": int(_monitor(cluster, "get", "mon_max_pg_per_osd")["mon_max_pg_per_osd"]),
        "busy_pools": _busy_pools(cluster),
        "holding": [one["name"] for one in cluster.json("df")["pools"] if strict and _holds_data(one)],
        "client_settings": {name: value for name, value in for_clients.items() if conditions.is_tuning(name)},
    }


def _busy_pools(cluster: Cluster) -> list[str]:
    rates = cluster.json("osd pool stats", target="mgr")
    return [one["pool_name"] for one in rates if _serves_clients(one["pool_name"]) and one.get("client_io_rate")]


def _is_users(pool: str) -> bool:
    return pool not in _OWN and not pool.startswith(".")


def _serves_clients(pool: str) -> bool:
    return _is_users(pool) and not pool.endswith(_HOUSEKEEPING)


def _holds_data(pool: dict[str, Any]) -> bool:
    """The count of objects lags, so a pool that seems empty is listed."""
    if not _is_users(pool["name"]):
        return False
    if pool["stats"]["objects"] > 100:
        return True
    listing = json.loads(
        system.run(*client("rados", "ls", "--all", "--format=json", "--pool", pool["name"]), timeout=600)
    )
    return any(one["name"] not in _EMPTY_RBD for one in listing)


def open_pool(cluster: Cluster, shape: PoolShape, images: dict[str, int], services: dict[str, str]) -> list[Change]:
    """A pool that was kept is used again, unless it has another shape."""
    pool, record = _own_pool(cluster)
    changes = close(cluster) if record and record["shape"] != shape else []
    needed = service_data.open_changes(cluster, services, anew=bool(changes))
    is_new = bool(changes) or not pool or record["pool_id"] is None
    if is_new:
        summary = f"size {shape['size']}, {shape['pg_num']} placement groups"
        changes.append(Change(f"pool {POOL}", None, summary, partial(_create, cluster, shape)))
    if missing := {name: images[name] for name in sorted(images.keys() - ([] if is_new else _images()))}:
        changes.append(Change(f"pool {POOL}", None, f"{len(missing)} images", partial(_create_images, missing, shape)))
    return changes + needed


def _create(cluster: Cluster, shape: PoolShape) -> None:
    rules = cluster.recall(_RECORD).get("rules") or cluster.json("osd crush rule ls")
    record = {"format": 1, "pool_id": None, "shape": shape, "filled": [], "rules": rules}
    code, second_groups = shape.get("erasure"), shape.get("rival_pg_num", shape["pg_num"])
    ids = {POOL: "pool_id", **({_SECOND: "second_id"} if code or "rival_pg_num" in shape else {})}
    cluster.remember(_RECORD, {**record, **dict.fromkeys(ids.values())})
    if shape["idle_osds"]:
        cluster.text("osd out", ids=list(map(str, shape["idle_osds"])))
    wanted: Pool = {
        "name": POOL,
        "size": shape["size"],
        "min_size": shape["min_size"],
        "pg_num": _FEW_GROUPS if code else shape["pg_num"],
        "failure_domain": shape["failure_domain"],
        "device_class": shape["device_class"],
        "erasure": None,
        "application": "rbd",
        "implied": [],
    }
    second: Pool = {**wanted, "name": _SECOND, "pg_num": second_groups}
    if code:
        coding: Erasure = {"k": code["k"], "m": code["m"], "chunks_per_domain": code.get("chunks_per_domain", 1)}
        second = {**second, "erasure": coding, "min_size": None, "optimized": bool(code.get("optimizations"))}
    for change in pools.difference(cluster, [wanted, second][: len(ids)]):
        change.apply()
    for name in ids if shape["checksums"] is not None else ():
        cluster.text("osd pool set", pool=name, var="csum_type", val="crc32c" if shape["checksums"] else "none")
    made = {ids[one["pool_name"]]: one["pool"] for one in cluster.json("osd dump")["pools"] if one["pool_name"] in ids}
    cluster.remember(_RECORD, {**record, **made})


def _images() -> list[str]:
    return list(json.loads(system.run(*client("rbd", "ls", "--format=json", POOL), timeout=600)))


def _create_images(images: dict[str, int], shape: PoolShape) -> None:
    def create(name: str) -> None:
        apart = [f"--data-pool={_SECOND}"] * ("erasure" in shape or name.endswith("-rival"))
        system.run(*client("rbd", "create", f"--size={images[name]}B", *apart, f"{POOL}/{name}"), timeout=600)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(create, images))


def note_filled(cluster: Cluster, dataset: str) -> None:
    record = cluster.recall(_RECORD)
    cluster.remember(_RECORD, {**record, "filled": [*record["filled"], dataset]})


def state(cluster: Cluster) -> dict[str, Any]:
    """What would make a run unfair, and counters that show whether something did."""
    status, osdmap = cluster.json("status"), cluster.json("osd dump")
    waiting = health.unsettled(status, _BUSY)
    waiting += [f"osd.{one['osd']} is down." for one in osdmap["osds"] if one["in"] and not one["up"]]
    for pool in osdmap["pools"]:
        if not pool["pg_num"] == pool["pg_num_target"] == pool["pg_placement_num"]:
            waiting.append(f"The placement groups of pool {pool['pool_name']} are still splitting or merging.")
    if status["pgmap"]["num_pgs"] != sum(pool["pg_num"] for pool in osdmap["pools"]):
        waiting.append("Some placement groups have not reported yet.")
    others = (one["stats"] for one in cluster.json("df", detail="detail")["pools"] if _serves_clients(one["name"]))
    return {
        "waiting": waiting,
        "starts": {str(one["osd"]): one["up_from"] for one in osdmap["osds"] if one["up"]},
        "other_operations": sum(one["rd"] + one["wr"] for one in others),
    }


def settle(cluster: Cluster, timeout: int) -> dict[str, Any]:
    now: dict[str, Any] = {}

    def is_calm() -> bool:
        now.update(state(cluster))
        return not now["waiting"]

    if not system.wait_until(is_calm, timeout):
        advice = "Run again when the cluster is clean; the runs that have finished are kept."
        raise HostError("\n".join([f"After {timeout} s the cluster is not fit to measure:", *now["waiting"], advice]))
    return now


def close(cluster: Cluster) -> list[Change]:
    pool, record = _own_pool(cluster)
    if pool and (strangers := [name for name in _images() if not _OWN_IMAGE.fullmatch(name)]):
        message = f"Pool {POOL} holds images that cephrack did not make: {', '.join(strangers[:5])}."
        raise HostError(f"{message} It is left alone. Move them out, and run again.")

    def remove() -> None:
        every = cluster.json("osd dump")["pools"]
        rules = {one["pool_name"]: one["crush_rule"] for one in every if one["pool_name"] in _OWN}
        for name in rules:
            with _deleting_allowed(cluster):
                cluster.text("osd pool rm", pool=name, pool2=name, yes_i_really_really_mean_it=True)
        if idle := [str(number) for number in cluster.json("osd ls") if number in record["shape"]["idle_osds"]]:
            cluster.text("osd in", ids=idle)
        used = {one["crush_rule"] for one in cluster.json("osd dump")["pools"]}
        for rule in cluster.json("osd crush rule dump"):
            if rule["rule_id"] in set(rules.values()) - used and rule["rule_name"] not in record["rules"]:
                cluster.text("osd crush rule rm", name=rule["rule_name"])
        if any(one["entity"] == _ENTITY for one in cluster.json("auth ls")["auth_dump"]):
            cluster.text("auth rm", entity=_ENTITY)
        cluster.forget(_RECORD)

    # The record of what is written goes first.
    own = [Change(f"pool {POOL}", "benchmark data", None, remove)] if record else []
    return own + service_data.close_changes(cluster)


def _monitor(cluster: Cluster, verb: str, *words: str, name: str = "") -> Any:
    leader = name or cluster.json("quorum_status")["quorum_leader_name"]
    command = client("ceph", "--format=json", "tell", f"mon.{leader}", "config", verb, *words)
    return json.loads(system.run(*command) or "{}")


@contextmanager
def _deleting_allowed(cluster: Cluster) -> Iterator[None]:
    """Only the leader is told, and only in its memory."""
    leader = cluster.json("quorum_status")["quorum_leader_name"]
    if _monitor(cluster, "get", _ALLOW, name=leader)[_ALLOW] == "true":
        yield
        return
    _monitor(cluster, "set", _ALLOW, "true", name=leader)
    try:
        yield
    finally:
        _monitor(cluster, "set", _ALLOW, "false", name=leader)
        _monitor(cluster, "unset", _ALLOW, name=leader)
