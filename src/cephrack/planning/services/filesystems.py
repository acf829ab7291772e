"""File systems, their pools, and whether the metadata servers are enough for them."""

from collections import Counter

from cephrack.findings import Findings, some_of
from cephrack.inventory import services
from cephrack.planning.cluster.demands import Demand, Demands
from cephrack.planning.cluster.wishes import Wishes
from cephrack.planning.model.context import Node
from cephrack.planning.model.document import Plan
from cephrack.planning.model.probes import Cluster
from cephrack.planning.model.services import ClientKey, FileSystem
from cephrack.planning.services.inherited import Inherited

_USUAL_POOLS = ("cephfs_metadata", "cephfs_data")


def plan_filesystems(
    plan: Plan,
    nodes: list[Node],
    wishes: Wishes,
    old: Inherited,
    demands: Demands,
    cluster: Cluster | None,
    findings: Findings,
) -> list[ClientKey]:
    """Returns a key for each that cephrack_filesystems has."""
    servers, where = [node for node in nodes if node.has("mds")], wishes.where("cephrack_filesystems")
    given = {name: one for name, one in wishes.settings.cephrack_filesystems.items() if one}
    stated, planned = old.given("cephfs", "mds_max_mds"), plan.services.filesystems
    if not servers:
        if given:
            report = findings.warning if wishes.is_the_sites_own("cephrack_filesystems") else findings.note
            report("service-skipped", f"No file system of {where} is made until the group mdss has hosts.")
        old.unused(stated, "the group mdss has no host")
        return []
    if given or wishes.settings.cephrack_filesystems:
        old.unused(stated, f"{where} takes its place")
        planned += [_filesystem(name, one, where, demands, cluster) for name, one in given.items()]
    elif stated or (plan.traits.deploys and _has_the_usual_one(cluster)):
        planned.append(old.filesystem())
    elif _has_the_usual_one(cluster):
        # The group mdss still asks for it, though this engine makes only what is named.
        demands.left_alone.update(_USUAL_POOLS)
    _check(planned, demands, cluster, findings)
    _check_servers(plan, servers, cluster, findings)
    return [ClientKey(f"client.fs-{name}", _caps(name), one.hosts, where) for name, one in given.items()]


def _has_the_usual_one(cluster: Cluster | None) -> bool:
    """A cluster that has other file systems is not given one that nobody has asked for."""
    usual = cluster.filesystems.get("cephfs") if cluster else None
    is_usual = usual and (usual.metadata_pool, usual.data_pools[0]) == _USUAL_POOLS
    return not cluster or not cluster.filesystems or bool(is_usual)


def _caps(name: str) -> dict[str, str]:
    """As `ceph fs authorize NAME client.x / rwps` gives them: with layouts, quotas and snapshots."""
    return {
        "mon": f"allow r fsname={name}",
        "osd": f"allow rw tag cephfs data={name}",
        "mds": f"allow rwps fsname={name}",
    }


def _filesystem(
    name: str, given: services.FileSystem, where: str, demands: Demands, cluster: Cluster | None
) -> FileSystem:
    """A pool without a name is the one that the file system has in that place already."""
    now = cluster.filesystems.get(name) if cluster else None
    metadata = given.metadata_pool.name or (now.metadata_pool if now else f"{name}_metadata")
    pool = given.metadata_pool.as_pool("cephfs")
    demands.add(Demand(metadata, pool, where, "a file system's metadata", prefers_racks=True))
    data = []
    for number, one in enumerate(given.data_pools, 1):
        usual = f"{name}_data{number}" if number > 1 else now.data_pools[0] if now else f"{name}_data"
        data.append(one.name or usual)
        demands.add(Demand(data[-1], one.as_pool("cephfs"), where, prefers_racks=True))
    return FileSystem(name, metadata, data, given.active, given.standby_replay)


def _check(planned: list[FileSystem], demands: Demands, cluster: Cluster | None, findings: Findings) -> None:
    present = cluster.filesystems if cluster else {}
    owners = {pool: name for name, one in present.items() for pool in (one.metadata_pool, *one.data_pools)}
    used = Counter(pool for one in planned for pool in (one.metadata_pool, *one.data_pools))
    taken = (
        pool
        for one in planned
        for pool in (one.metadata_pool, *one.data_pools)
        if owners.get(pool, one.name) != one.name
    )
    if twice := [*(pool for pool, count in used.items() if count > 1), *taken]:
        message = f"The pools {some_of(twice)} would serve twice, as metadata and data or in two file systems."
        findings.refuse("filesystem-invalid", f"{message} Give each use a pool of its own.")
    coded = {demand.name for demand in demands.listed() if demand.pool.erasure}
    for one in planned:
        now = present.get(one.name)
        if now and (now.metadata_pool, now.data_pools[0]) != (one.metadata_pool, one.data_pools[0]):
            findings.refuse(
                "filesystem-invalid",
                f"The file system {one.name} has its metadata in {now.metadata_pool} and its first data pool is "
                f"{now.data_pools[0]}, which cannot change. Name those pools, or rename the new file system.",
            )
        elif not now and cluster and (pool := cluster.pools.get(one.metadata_pool)) and pool.objects:
            message = f"Pool {one.metadata_pool} holds objects, which the new file system {one.name} would overwrite."
            findings.refuse("filesystem-invalid", f"{message} Give it another metadata pool.")
        elif not now and one.data_pools[0] in coded:
            findings.warning(
                "filesystem-erasure",
                f"The first data pool of the file system {one.name} is erasure-coded. It gets a small object "
                "for every file and can never be changed, so put a replicated pool first in data_pools.",
            )


def _check_servers(plan: Plan, servers: list[Node], cluster: Cluster | None, findings: Findings) -> None:
    active = {name: one.active for name, one in cluster.filesystems.items()} if cluster else {}
    active |= {one.name: one.active or active.get(one.name, 1) for one in plan.services.filesystems}
    needed = sum(active.values())
    # Something else may run several on a host.
    if needed > len(servers) and plan.traits.deploys:
        message = f"The file systems {some_of(active)} need {needed} active metadata servers"
        findings.error(
            "mds-count", f"{message}, and the group mdss has {len(servers)} hosts. Add hosts, or lower active."
        )
    elif needed == len(servers) and plan.traits.deploys:
        message = "No metadata server is left on standby, so a file system stops when one of them does."
        findings.warning("mds-count", f"{message} Add a host to the group mdss.")
    for node in (node for node in servers if plan.traits.deploys and not plan.contained):
        if node.plan.hostname[:1].isdigit() and (node.probe or node.plan.hostname != node.name):
            message = "Ceph takes no metadata server whose name begins with a digit."
            node.findings.refuse("filesystem-invalid", f"{message} Rename the host, or choose another for mdss.")
