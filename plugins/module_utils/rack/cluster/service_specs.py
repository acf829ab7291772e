"""The services that cephadm's orchestrator places on hosts.

Only `leave` takes a host out of a placement, so an inventory that lacks a host removes nothing.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from ..core.converge import Change
from ..core.system import HostError
from ..daemons import cephadm
from ..inputs import Service
from .connection import Cluster, CommandError
from .orchestrator import Spec, ask, await_all, await_hosts, hosts, specs

_FILE_SYSTEM = "cephfs"
_SERVICE_IDS = {"mds": _FILE_SYSTEM, "rgw": "default"}


def daemons(cluster: Cluster) -> list[dict[str, Any]]:
    return list(json.loads(ask(cluster, "orch ps", format="json")))


def service_changes(cluster: Cluster, wanted: list[Service], timeout: int) -> list[Change]:
    found, placed, changes = specs(cluster), daemons(cluster), []
    for service in wanted:
        kind = service["kind"]
        same = [spec for spec in found.values() if spec["service_type"] == kind]
        before = same[0] if same else None
        after = grown(before, service, [one for one in placed if one["daemon_type"] == kind])
        if after != before:
            apply = partial(put_on, cluster, after, service["hosts"], timeout)
            changes.append(Change(f"service {kind}", _described(before), _described(after), apply))
        if kind == "mds" and service.get("usual_filesystem", True) and not cluster.json("fs ls"):
            changes.append(Change(f"file system {_FILE_SYSTEM}", None, "new", partial(_new_file_system, cluster)))
    return changes


def blank(kind: str, port: int | None) -> Spec:
    spec: Spec = {"service_type": kind, **({"service_id": _SERVICE_IDS[kind]} if kind in _SERVICE_IDS else {})}
    return {**spec, "spec": {"rgw_frontend_port": port}} if kind == "rgw" else spec


def grown(spec: Spec | None, service: Service, placed: list[dict[str, Any]]) -> Spec:
    """The spec with the service's CPU limit, and with its hosts besides those that have such a daemon already."""
    kind = service["kind"]
    after = dict(spec or blank(kind, service.get("port")))
    if kind == "crash":
        return spec or {**after, "placement": {"host_pattern": "*"}}
    # Newer releases keep the hosts' names in small letters.
    entries = {host_of(entry).lower(): entry for entry in after.get("placement", {}).get("hosts", [])}
    running = {one["hostname"].lower() for one in placed}
    covered = {*entries, *(running if spec else ())}
    if missing := [name for name in service["hosts"] if name.lower() not in covered]:
        own = {one["hostname"] for one in placed if not spec or one["service_name"] == spec.get("service_name")}
        entries.update({name.lower(): name for name in sorted(own) if name.lower() not in entries})
        entries.update(
            {name.lower(): _entry(name, service["hosts"][name]) for name in missing if name.lower() not in running}
        )
        after["placement"] = {"hosts": list(entries.values())}
    if kind in ("mon", "mgr") and cephadm.cpus_in(after.get("extra_container_args")) != service["cpus"]:
        after["extra_container_args"] = cephadm.with_cpus(after.get("extra_container_args"), service["cpus"])
    return after


def _entry(host: str, address: str | None) -> dict[str, str]:
    """The daemon is named after its host, as with every other engine."""
    network = f"[{address}]" if address and ":" in address else address
    return {"hostname": host, "network": network or "", "name": host.partition(".")[0]}


def host_of(entry: Any) -> str:
    return str(entry["hostname"]) if isinstance(entry, dict) else entry.partition(":")[0].partition("=")[0]


def _described(spec: Spec | None) -> str | None:
    """A spec may hold a certificate's key, so only this much is shown."""
    if not spec:
        return None
    placement = spec.get("placement", {})
    where = ", ".join(map(host_of, placement.get("hosts", []))) or json.dumps(placement)
    cpus = cephadm.cpus_in(spec.get("extra_container_args"))
    return f"on {where}" + (f", limited to {cpus:g} CPUs" if cpus else "")


def _put(cluster: Cluster, spec: Spec) -> None:
    ask(cluster, "orch apply", json.dumps(spec))


def put_on(cluster: Cluster, spec: Spec, names: Iterable[str], timeout: int) -> None:
    """For a spec that names these hosts, which may have just been added."""
    await_hosts(cluster, names, timeout)
    _put(cluster, spec)


def _new_file_system(cluster: Cluster) -> None:
    metadata, data = f"{_FILE_SYSTEM}_metadata", f"{_FILE_SYSTEM}_data"
    for pool in (metadata, data):
        cluster.text("osd pool create", pool=pool)
    cluster.text("fs new", fs_name=_FILE_SYSTEM, metadata=metadata, data_=data)


def await_daemons(cluster: Cluster, wanted: list[Service], timeout: int) -> None:
    def lacking() -> list[str]:
        placed = {
            (one["daemon_type"], one["hostname"].lower()) for one in daemons(cluster) if one.get("status") in (1, 2)
        }
        quorum = cluster.json("quorum_status")["quorum_names"]
        return [
            f"{kind} on {host}"
            for kind, host in ((service["kind"], host) for service in wanted for host in service["hosts"])
            if (kind, host.lower()) not in placed or (kind == "mon" and host.partition(".")[0] not in quorum)
        ]

    await_all(cluster, lacking, "started", timeout)


def _check_ids_unused(cluster: Cluster, host: str) -> None:
    """With a host that is offline, cephadm purges the ids that it last saw there, whichever OSDs have them now."""
    seen = {one["daemon_id"] for one in daemons(cluster) if (one["daemon_type"], one["hostname"]) == ("osd", host)}
    if taken := [f"osd.{osd['osd']}" for osd in cluster.json("osd dump")["osds"] if str(osd["osd"]) in seen]:
        message = f"To forget {host}, cephadm would purge {', '.join(taken)}, which the cluster still has."
        raise HostError(f"{message} Run `ceph orch daemon rm --force` for what it lists on {host}, and run again.")


def leave(cluster: Cluster, hostname: str) -> list[Change]:
    """Take the host from the orchestrator, which would otherwise put its daemons back."""

    def forget(name: str) -> None:
        try:
            ask(cluster, "orch host rm", hostname=name, force=True)
        except CommandError as error:
            if "--offline" not in str(error):
                raise
            _check_ids_unused(cluster, name)
            ask(cluster, "orch host rm", hostname=name, force=True, offline=True)

    own = [name for name in hosts(cluster) if name.lower().partition(".")[0] == hostname.lower()]
    changes = [Change(f"cephadm's host {name}", "a member", None, partial(forget, name)) for name in own]
    for name, spec in specs(cluster).items():
        entries = spec.get("placement", {}).get("hosts", [])
        kept = [entry for entry in entries if host_of(entry).lower().partition(".")[0] != hostname.lower()]
        if kept != entries:
            # An empty placement would let the orchestrator choose hosts.
            after = {**spec, "placement": {"hosts": kept}} if kept else None
            apply = partial(_put, cluster, after) if after else partial(ask, cluster, "orch rm", service_name=name)
            changes.append(Change(f"service {name}", _described(spec), _described(after), apply))
    return changes
