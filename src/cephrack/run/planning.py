"""Planning inside a playbook: first the inventory alone, then with what the probes found."""

import os
import uuid
from collections.abc import Collection
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.findings import Findings
from cephrack.inventory import legacy, min_version, site
from cephrack.inventory.layers import merge
from cephrack.inventory.loader import Reader
from cephrack.inventory.order import Play
from cephrack.inventory.playbook import WrittenPlay
from cephrack.inventory.sources import Source
from cephrack.options.schema import bundled_versions
from cephrack.planning.cluster.topology import placeholder_message
from cephrack.planning.model.document import Plan
from cephrack.planning.model.probes import Live, Probe
from cephrack.planning.planner import make_plan
from cephrack.run import purpose, readings, report, role_inputs, store
from cephrack.run.ceph_ansible import checkouts, handover, unseen


def screen(
    manager: Any, playbook_directory: Path, in_play: Collection[str], operation: str | None, play: Play | None = None
) -> dict[str, Any]:
    """Refuse example hosts and a newer cephrack's site before any connection, and say what has to be probed."""
    reader = Reader(manager, playbook_directory, Findings(), play)
    hosts = reader.hosts()
    min_version.review(dict.fromkeys(layer for host in hosts for layer in host.layers), findings := Findings())
    if findings.has_errors:
        raise CephrackError(" ".join(f"[{one.code}] {one.message}" for one in findings.listed()))
    if placeholders := [host.name for host in hosts if host.is_placeholder]:
        raise CephrackError(placeholder_message(placeholders))
    chosen = purpose.settle(operation)
    removes_host = chosen.removes_host
    store.clear("probe", "compared")
    store.save("cluster", "outdated", False)
    monitors = [host.name for host in hosts if "mons" in host.groups]
    leaving = [host.name for host in hosts if removes_host and host.name == merge(host.layers)[0].get("cephrack_host")]
    # Each gateway's balancer needs the addresses of all.
    has_s3 = any("cephrack_s3" in layer.variables for host in hosts for layer in host.layers)
    gateways = [host.name for host in hosts if has_s3 and "rgws" in host.groups]
    return {
        "needs_facts": reader.needs_facts,
        "outside_limit": [name for name in dict.fromkeys([*monitors, *leaving, *gateways]) if name not in in_play],
        "schema_host": next(iter(monitors), None),
        "known_versions": bundled_versions(),
        "thorough": chosen.probes_thoroughly,
    }


def plan_run(
    manager: Any, playbook_directory: Path, in_play: Collection[str], play: Play | None = None, check_mode: bool = False
) -> Plan:
    """Make the plan and, unless it has errors, leave its parts where the roles look them up."""
    findings = Findings()
    reader = Reader(manager, playbook_directory, findings, play)
    hosts = reader.hosts()
    legacy.review_groups(reader.groups(), findings)
    reader.review_files()
    _review_playbooks(manager, playbook_directory, reader.sources(hosts[0].name) if hosts else [], findings)
    if reader.needs_facts:
        findings.refuse("variable-unreadable", "A variable depends on the facts of a host that --limit leaves out.")
    operation, new_fsid = purpose.current(), str(uuid.uuid4())

    def live() -> Live:
        """Afresh for each plan, since planning an operation takes OSDs out of the probes."""
        probes = {one.name: Probe.model_validate(found) for one in hosts if (found := store.load("probe", one.name))}
        return Live(probes, frozenset(in_play), new_fsid, operation.name, check_mode)

    plan = make_plan(hosts, findings, known := live(), reader.groups())
    readings.review(plan, reader, known, lambda former: make_plan(former, Findings(), live()), check_mode)
    report.begin(plan)
    if any(map(report.stops_the_run, plan.errors)):
        return plan
    if operation.host_inputs:
        for name, host in plan.hosts.items():
            store.save("host", name, {"operation": operation.name, **operation.host_inputs(plan, host)})
        return plan
    creations, builds = handover.creations(plan), operation.builds
    if (
        builds
        and plan.traits.is_upstream
        and (any(creations.values()) or any(h.todo.install for h in plan.hosts.values()))
    ):
        checkout = checkouts.locate(plan.upstream_dir)
        store.save("cluster", "upstream", {"checkout": checkout.as_json(), **handover.document(plan, hosts)})
        for name in plan.hosts:
            unseen.save(name, reader.sources(name))
    if builds or operation.is_recorded:
        require_image_files(plan)
    common = role_inputs.shared(plan)
    members = {kind: frozenset(names) for kind, names in creations.items()}
    for name in in_play:
        if name in plan.hosts:
            store.save("host", name, {**common, **role_inputs.for_host(plan, name, dict(members))})
    for name, own in plan.firmware.items():
        store.save("firmware", name, own)
    store.save("cluster", "measuring", plan.measuring)
    store.save("cluster", "plan", role_inputs.for_cluster(plan, frozenset(in_play)))
    return plan


def _review_playbooks(manager: Any, directory: Path, sources: list[Source], findings: Findings) -> None:
    for playbook in (named := site.playbooks()):
        WrittenPlay(manager, playbook).review_later_plays(findings)
    if (usual := site.site_playbook(manager._inventory._sources, directory)) and usual not in named:
        WrittenPlay(manager, usual).review_other_run(sources, findings)


def require_image_files(plan: Plan) -> None:
    """The file may be deleted once every host has the image."""
    for file in {host.image["file"] for host in plan.hosts.values() if host.todo.image} - {""}:
        if not os.path.isfile(file) or not os.access(file, os.R_OK):
            raise CephrackError(
                f"cephrack_image_file is {file}, which is no file that you can read on this machine. Make it with "
                "`podman save`, or remove the variable if the hosts have the image or can pull it."
            )
