"""The cluster's side of an adoption by cephadm."""

from __future__ import annotations

from functools import partial

from ..core.converge import Change
from ..daemons import census, conf
from ..daemons.conf import Sections
from . import options, orchestrator, service_specs
from .connection import Cluster


def option_changes(cluster: Cluster, moved: Sections) -> list[Change]:
    found = options.read(cluster)
    return [
        Change(f"{who}/{name}", *_shown(name, was, value), partial(options.put, cluster, who, name, value))
        for who, own in moved.items()
        for name, value in own.items()
        if not options.same(was := found.get(who, {}).get(name), value)
    ]


def _shown(name: str, before: str | None, after: str) -> tuple[str | None, str]:
    return (before and "<hidden>", "<another, hidden>") if options.is_secret(name) else (before, after)


def daemon_conf(cluster: Cluster, kept: Sections) -> str:
    """What the orchestrator will give each daemon."""
    return conf.edit(cluster.text("config generate-minimal-conf"), kept, {})


def orchestrator_changes(cluster: Cluster, image: str, kept: Sections, planned: Sections) -> list[Change]:
    """Comes when the managers run from the image, which has the module. As after a bootstrap, images go by name."""
    changes = option_changes(cluster, {"global": {"container_image": image}})
    is_enabled = "cephadm" in cluster.json("mgr dump")["modules"]
    backend = options.read(cluster).get("mgr", {}).get("mgr/orchestrator/orchestrator")

    def enable() -> None:
        cluster.text("mgr module enable", module="cephadm")
        options.put(cluster, "mgr", "mgr/cephadm/use_repo_digest", "false")
        orchestrator.keep_in_conf(cluster, kept)
        for change in orchestrator.conf_changes(cluster, planned):
            change.apply()
        orchestrator.ask(cluster, "orch set backend", module_name="cephadm")

    if not is_enabled or backend != "cephadm":
        changes.append(Change("the orchestrator", backend, "cephadm", enable))
    return changes


def place(cluster: Cluster, kind: str, hosts: list[str], port: int | None, timeout: int) -> list[Change]:
    """cephadm names these daemons itself, so that a new metadata server can stand by while the old one serves."""
    same = [spec for spec in orchestrator.specs(cluster).values() if spec["service_type"] == kind]
    spec = same[0] if same else service_specs.blank(kind, port)
    entries = spec.get("placement", {}).get("hosts", [])
    placed = {service_specs.host_of(entry).lower() for entry in entries}
    missing = [host for host in hosts if host.lower() not in placed]

    def apply() -> None:
        if missing:
            service_specs.put_on(cluster, {**spec, "placement": {"hosts": entries + missing}}, missing, timeout)
        service_specs.await_daemons(cluster, [{"kind": kind, "hosts": dict.fromkeys(hosts)}], timeout)

    return [Change(f"service {kind}", None, f"on {', '.join(hosts)}", apply)] if hosts else []


def forget(cluster: Cluster, daemons: list[str]) -> list[Change]:
    """A key that no daemon uses would never be rotated."""
    known = {entry["entity"] for entry in cluster.json("auth ls")["auth_dump"]}
    entities = (entity for entity in map(census.entity, daemons) if entity in known)
    return [Change(entity, "a key", None, partial(cluster.text, "auth rm", entity=entity)) for entity in entities]
