"""Where each Ceph option goes: the configuration database, under a host's mask if hosts differ, or ceph.conf."""

from collections import Counter

from cephrack.findings import Findings, some_of
from cephrack.inventory.legacy import AUTH_OPTIONS
from cephrack.options.reading import Assignment, Key
from cephrack.options.schema import Schema
from cephrack.planning.context import DAEMON_ROLES, Node
from cephrack.planning.distribution import distribute
from cephrack.planning.document import Plan
from cephrack.planning.probes import Cluster
from cephrack.planning.rollback import roll_back

WIRE_DEFAULTS = dict.fromkeys(AUTH_OPTIONS, "cephx") | {"ms_crc_data": "true", "ms_crc_header": "true"}
DEFAULTS_ORIGIN = "cephrack's defaults"
MEMORY_TARGET = ("osd", "osd_memory_target")

# Needed to find and reach the monitors, so the database is too late for them.
_BEFORE_MONITORS = {"ms_bind_ipv4", "ms_bind_ipv6", "ms_type", "public_addr", "cluster_addr", "crush_location"}
_FROM_VARIABLES = {"fsid": "fsid", "public_network": "public_network", "cluster_network": "cluster_network"}
_FROM_VARIABLES |= dict.fromkeys(("mon_host", "mon_initial_members"), "the group mons")
_DEFAULTS = {
    # A new cluster warns until old clients' insecure reclaim is refused.
    ("mon", "auth_allow_insecure_global_id_reclaim"): "false",
    # Ceph's list less the restful module, which is deprecated and fails to load on current distributions.
    ("mon", "mgr_initial_modules"): "iostat nfs",
}
_CRUSH_TYPES = ("host", "class", "chassis", "rack", "row", "pdu", "pod", "room", "datacenter", "zone", "region", "root")


def defaults(plan: Plan, cluster: Cluster | None) -> dict[Key, Assignment]:
    """They could lock an existing cluster's old clients out, so it gets them only if cephrack set them before."""
    are_set = cluster and any(name in cluster.managed.get(who, ()) for who, name in _DEFAULTS)
    wanted = _DEFAULTS if plan.traits.deploys or are_set else {}
    # cephadm would otherwise put its own figure over each host's memory target.
    wanted = wanted | ({("osd", "osd_memory_target_autotune"): "false"} if plan.contained else {})
    return {key: Assignment(value, DEFAULTS_ORIGIN) for key, value in wanted.items()}


def _belongs_in_file(name: str, schema: Schema) -> bool:
    option = schema.get(name)
    return name in _BEFORE_MONITORS or bool(option and {"no_mon_update", "cluster_create"} & set(option.flags))


def _readers(key: Key, schema: Schema) -> str:
    """The role of the hosts whose opinion on this option counts."""
    kind = key[0].partition("/")[0].partition(".")[0]
    option = schema.get(key[1])
    if kind == "global":
        services = set(option.services) if option else set()
        return "mon" if services and services <= {"mon", "mgr"} else "client" if "rbd" in services else "osd"
    return kind


def plan_config(
    plan: Plan, lead: Node, nodes: list[Node], schema: Schema, cluster: Cluster | None, findings: Findings
) -> None:
    chosen: dict[Key, dict[Node, Assignment]] = {}
    for node in nodes:
        for key, assignment in node.options.items():
            chosen.setdefault(key, {})[node] = assignment
        if node.plan.osds and (target := _memory_target(node, cluster)):
            origin = node.options[MEMORY_TARGET].origin if MEMORY_TARGET in node.options else "the host's memory"
            chosen.setdefault(MEMORY_TARGET, {})[node] = Assignment(target, origin)
    by_role = {role: [node for node in nodes if node.has(role)] for role in (*DAEMON_ROLES, "client")}

    plan.wire = dict(WIRE_DEFAULTS)
    for key, values in chosen.items():
        (section, name), first = key, next(iter(values.values()))
        if name in _FROM_VARIABLES:
            message = f"{name} in {first.origin} is not applied: it comes from {_FROM_VARIABLES[name]}. Remove it."
            findings.warning("option-derived", message)
        elif name in WIRE_DEFAULTS or name == "auth_supported":
            _set_wire(plan, key, values, findings)
        elif _belongs_in_file(name, schema) and "/" not in section:
            _record(plan, section, name, first)
            for node in nodes if name.startswith(("ms_", "mon_", "osd_crush_")) else values:
                node.plan.ceph_conf.setdefault(section, {})[name] = values.get(node, first).value or ""
        else:
            _check_mask(key, first.origin, nodes, cluster, findings)
            _to_database(plan, key, values, by_role.get(_readers(key, schema), []), cluster)
    _pin(plan, nodes, cluster)
    if cluster and plan.operation == "rollback":
        roll_back(plan, lead.settings.cephrack_change, cluster, findings)
    distribute(plan, lead, nodes, schema)


def _memory_target(node: Node, cluster: Cluster | None) -> str | None:
    """A host outside --limit keeps what was worked out from its real memory."""
    if cluster and not node.in_play and MEMORY_TARGET not in node.options:
        sections = (cluster.config.get(who, {}) for who in (f"osd/host:{node.plan.hostname}", "osd"))
        return next((options[MEMORY_TARGET[1]] for options in sections if MEMORY_TARGET[1] in options), None)
    return str(node.plan.osd_memory_target) if node.plan.osd_memory_target else None


def _record(plan: Plan, who: str, name: str, assignment: Assignment) -> None:
    plan.ceph_config.setdefault(who, {})[name] = assignment.value or ""
    plan.origins[f"{who}/{name}"] = assignment.origin


def _set_wire(plan: Plan, key: Key, values: dict[Node, Assignment], findings: Findings) -> None:
    (section, name), first = key, next(iter(values.values()))
    if section != "global" or len({assignment.value for assignment in values.values()}) > 1:
        message = f"{name} in {first.origin} must be the same at both ends of every connection."
        findings.refuse("option-section", f"{message} Set it once, in the global section.")
    _record(plan, section, name, first)
    plan.wire.update(dict.fromkeys(AUTH_OPTIONS if name == "auth_supported" else [name], first.value or ""))


def _to_database(
    plan: Plan, key: Key, values: dict[Node, Assignment], readers: list[Node], cluster: Cluster | None
) -> None:
    """One entry where the hosts that read the option agree, and a mask for each host that differs."""
    section, name = key
    voting = [values[node] for node in readers if node in values]
    common = None
    if len(voting) in (0, len(readers)) or "." in section or "host:" in section:
        voting = voting or list(values.values())
        winner = Counter(assignment.value for assignment in voting).most_common(1)[0][0]
        common = next(assignment for assignment in voting if assignment.value == winner)
        _store(plan, section, name, common)
    if "." in section or "host:" in section:
        return
    reading = set(readers)
    for node, assignment in values.items():
        who = "/".join([section.partition("/")[0], f"host:{node.plan.hostname}", *section.split("/")[1:]])
        # ceph-ansible leaves a memory target under each host's mask, which would win over the common one.
        shadowed = key == MEMORY_TARGET and cluster and name in cluster.config.get(who, {})
        differs = (not common or assignment.value != common.value) and (
            node in reading or section in ("global", "client")
        )
        if differs or (shadowed and node in reading):
            _store(plan, who, name, assignment, replace=False)


def _store(plan: Plan, who: str, name: str, assignment: Assignment, replace: bool = True) -> None:
    if replace or name not in plan.database.get(who, {}):
        plan.database.setdefault(who, {})[name] = assignment.value or ""
        _record(plan, who, name, assignment)


def _check_mask(key: Key, origin: str, nodes: list[Node], cluster: Cluster | None, findings: Findings) -> None:
    section, *masks = key[0].split("/")
    kind, _, daemon = section.partition(".")
    if not masks and (not daemon or kind == "client"):
        return
    hosts = [node for node in nodes if kind in ("global", "client") or node.has(kind)]
    problem = None
    if kind in ("mon", "mgr", "mds") and daemon and daemon not in {node.plan.hostname for node in hosts}:
        problem = f"no {kind} is called {daemon}"
    if kind == "osd" and daemon:
        existing = {osd.id for osd in cluster.osds} if cluster else set()
        new = sum(osd.id is None for node in hosts for osd in node.plan.osds)
        # New OSDs take the lowest free numbers.
        if not daemon.isdecimal() or not (int(daemon) in existing or int(daemon) < len(existing) + new):
            problem = f"there will be no osd.{daemon}"
    for label, _, value in (mask.partition(":") for mask in masks):
        classes = {osd.device_class for node in hosts for osd in node.plan.osds}
        if label == "host" and value not in {node.plan.hostname for node in hosts}:
            problem = f"no host that runs {kind} daemons has the short name {value}"
        elif label == "class" and value not in classes and not (None in classes and value in ("ssd", "hdd")):
            problem = f"no OSD has the class {value} (Ceph itself assigns only ssd and hdd; see crush_device_class)"
        elif label not in _CRUSH_TYPES:
            problem = f"{label} is no CRUSH type"
    if problem:
        findings.error("mask-unmatched", f"The section {key[0]} in {origin} matches no daemon: {problem}. Correct it.")


def _pin(plan: Plan, nodes: list[Node], cluster: Cluster | None) -> None:
    """Ceph binds an OSD to a NUMA node's CPUs itself. An OSD outside --limit keeps what it has."""
    for node in nodes:
        for osd in (osd for osd in node.plan.osds if osd.id is not None and cluster):
            assert cluster
            who, number = f"osd.{osd.id}", osd.numa_node if node.settings.cephrack_numa_pinning else None
            if not node.in_play and "osd_numa_node" in cluster.managed.get(who, ()):
                number = int(cluster.config.get(who, {}).get("osd_numa_node", -1))
            if number is not None:
                origin = node.resolved.where("cephrack_numa_pinning")
                _store(plan, who, "osd_numa_node", Assignment(str(number), origin), replace=False)
        if node.settings.cephrack_numa_pinning and node.probe and node.in_play:
            node.plan.pins_new_osds = any(osd.id is None and osd.numa_node is not None for osd in node.plan.osds)
            if unknown := [osd.data_device for osd in node.plan.osds if osd.numa_node is None]:
                message = (
                    f"The kernel gives no NUMA node for {some_of(dict.fromkeys(unknown))}, so nothing is pinned there."
                )
                node.findings.note("numa-unknown", message)
