"""Making a host's OSDs anew, one host at a time."""

from dataclasses import replace

from cephrack.findings import Findings
from cephrack.planning.cluster import running
from cephrack.planning.model.context import Node
from cephrack.planning.model.document import HostPlan
from cephrack.planning.model.operation import Draft, Operation, Trial
from cephrack.planning.model.probes import Cluster
from cephrack.planning.operations import leaving_osds


def _prepare(draft: Draft, cluster: Cluster, trial: Trial) -> Cluster:
    _choose(draft, cluster, trial)
    leaving_osds.take_out(draft)
    gone = {osd.id for job in draft.plan.jobs for osd in job.osds}
    return cluster.changed(osds=[osd for osd in cluster.osds if osd.id not in gone])


def _gives_up_db(node: Node, now: HostPlan) -> bool:
    """An inventory without DB drives may only have left them out, so it takes consent to rebuild for that."""
    is_listed = node.settings.dedicated_devices or any(one.db for one in node.settings.lvm_volumes)
    if is_listed or not any(osd.db for osd in now.osds):
        return False
    if not node.accepts("db-lost"):
        message = "Its OSDs have a separate DB, and the inventory lists no DB drive. They stay as they are."
        node.findings.warning("db-lost", f"{message} To rebuild them without, add db-lost to cephrack_accept.")
    return node.accepts("db-lost")


def _choose(draft: Draft, cluster: Cluster, trial: Trial) -> None:
    """The hosts whose OSDs are not what would be made today, and those on which a rebuild has begun."""
    chosen = [node for node in draft.nodes if node.in_play and node.probe and node.has("osd")]
    copies = [
        replace(one, plan=HostPlan(one.plan.hostname, one.plan.roles), findings=Findings(), classes=[])
        for one in chosen
    ]
    trial(copies, cluster)
    for node, copy in zip(chosen, copies, strict=True):
        hostname = node.plan.hostname
        begun = [number for number, one in leaving_osds.begun(draft, cluster).items() if one.host == hostname]
        differs = any(one.code == "layout-differs" for one in copy.findings.listed())
        if differs or running.of_other_allocation(copy, cluster) or _gives_up_db(node, copy.plan):
            begun += [osd.id for osd in cluster.osds_on(hostname)]
        if begun:
            leaving_osds.add_job(draft, node, sorted(set(begun)), cluster)


REBUILD = Operation(name="rebuild", builds=True, reconfigures=True, destroys_osds=True, prepare=_prepare)
