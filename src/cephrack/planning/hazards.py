"""Faults of Ceph's own tools and releases that a run must not walk into."""

from cephrack import quantities
from cephrack.findings import Findings, some_of
from cephrack.planning.context import Node
from cephrack.planning.document import Plan
from cephrack.planning.probes import Cluster

_NEW_KEY_TYPE_SINCE = {19: (19, 2, 6), 20: (20, 2, 4)}
_FORMATS_RAW_DRIVES_SINCE = (20, 2, 2)
_IGNORES_RAW_IDS = "19.2.0"
# Ceph's bug 70390.
_FAULTY_BLOBS = ("19.2.0", "19.2.1", "19.2.2", "19.2.3")
_BLOBS = "bluestore_elastic_shared_blobs"


def _number(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def has_new_key_type(version: str) -> bool:
    """Whether a new cluster of this version takes only aes256k keys, which older programs cannot use."""
    number = _number(version)
    return number >= _NEW_KEY_TYPE_SINCE.get(number[0], (21,))


def daemons_version(nodes: list[Node]) -> str | None:
    versions = (node.probe.ceph.version for node in nodes if node.probe and node.has("mon"))
    return next(filter(None, versions), None)


def review(plan: Plan, lead: Node, nodes: list[Node], cluster: Cluster | None, findings: Findings) -> None:
    version = daemons_version(nodes)
    if plan.operation in ("deploy", "replace_osd", "rebuild"):
        kept_ids = {str(osd.id) for osd in cluster.osds if not (osd.destroyed or osd.never_up)} if cluster else set()
        for node in (node for node in nodes if node.in_play and node.plan.todo.daemons.get("osd") == "create"):
            _foreign_ids(plan, node, kept_ids)
            _raw_namespaces(node, version)
            _early_squid(node, version)
    if version and plan.contained and cluster:
        _reconfiguring(plan, lead, cluster, version, findings)
    elif version and plan.contained and not plan.cluster_exists:
        _tools(nodes, version)


def _foreign_ids(plan: Plan, node: Node, kept_ids: set[str]) -> None:
    """When ceph-volume fails to make osd.N, it destroys every volume of the host with that id, of any cluster."""
    erased = {layout.drive for layout in node.plan.layout if layout.erase}
    at_risk = [
        f"osd.{volume.osd.id} on {drive.path}"
        for drive in (node.probe.drives if node.probe else [])
        for volume in drive.volumes
        if volume.osd and volume.osd.fsid != plan.fsid and volume.osd.id not in kept_ids
        if not erased & {drive.id, drive.parent}
    ]
    if at_risk:
        node.findings.error(
            "foreign-osd-id",
            f"It has another cluster's {some_of(at_risk)}. If making a new OSD of the same id fails, ceph-volume "
            "destroys that one too. Take the drive out if its data matters.",
        )


def _raw_namespaces(node: Node, version: str | None) -> None:
    if not node.probe or not version or _number(version) < _FORMATS_RAW_DRIVES_SINCE:
        return
    whole = [drive for drive in node.probe.drives if drive.transport == "nvme" and not drive.parent]
    new = {name for osd in node.plan.osds if osd.raw and osd.id is None for name in (osd.data, osd.db, osd.wal)}
    for drive in (drive for drive in whole if new & {drive.id, drive.path, *drive.names}):
        if any(other is not drive and other.physical == drive.physical for other in whole):
            message = f"Ceph {version} runs `nvme format` on {drive.path}, which may erase its other namespaces."
            node.findings.refuse("raw-namespace", f"{message} Leave cephrack_raw_osds unset.")


def _early_squid(node: Node, version: str | None) -> None:
    chosen = node.options.get(("osd", _BLOBS)) or node.options.get(("global", _BLOBS))
    if version in _FAULTY_BLOBS and (not chosen or quantities.boolean(chosen.value or "") is not False):
        node.findings.error(
            "shared-blobs",
            f"OSDs made by Ceph {version} can crash for good, mostly in erasure-coded pools, and an upgrade does not "
            f"mend them. Set {_BLOBS}: false under osd in ceph_conf_overrides, or install 19.2.4 or later.",
        )
    if version == _IGNORES_RAW_IDS and any(osd.raw and osd.takes_id is not None for osd in node.plan.osds):
        node.findings.refuse("raw-id", f"Ceph {version} cannot give a raw OSD its predecessor's id. Upgrade it first.")


def _tools(nodes: list[Node], version: str) -> None:
    """cephadm bootstraps only its own release, and the hosts' clients must be able to log in afterwards."""
    for node in nodes:
        ceph = node.probe.ceph if node.probe else None
        if not ceph or not (own := ceph.tools_version if node.plan.container else ceph.version):
            continue
        is_other_release = bool(node.plan.container) and _number(own)[0] != _number(version)[0]
        if is_other_release or (has_new_key_type(version) and not has_new_key_type(own)):
            message = f"Its Ceph packages are {own}, and cannot work with the image's {version}."
            node.findings.refuse("image", f"{message} Set cephrack_image to one of {own}, or install {version} here.")


def _reconfiguring(plan: Plan, lead: Node, cluster: Cluster, version: str, findings: Findings) -> None:
    if not has_new_key_type(version) or lead.settings.cephrack_confirm_outage:
        return
    wanted = {who: options for who, options in plan.daemon_conf.items() if options}
    is_leaving = any(job.leaving and job.hostname in cluster.monitors for job in plan.jobs)
    differs = wanted != cluster.daemon_conf or set(plan.monitors) != set(cluster.monitors)
    if is_leaving or (differs and plan.operation in ("deploy", "replace_osd", "rebuild")):
        findings.refuse(
            "outage",
            f"The monitors or the daemons' ceph.conf would change, and for that the cephadm of {version} may restart "
            "every OSD without asking whether Ceph can spare it. To allow that, add -e cephrack_confirm_outage=true.",
        )
