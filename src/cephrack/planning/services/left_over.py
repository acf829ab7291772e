"""Pools, keys and file systems that the cluster has and the inventory does not. None is ever removed."""

import re

from cephrack.findings import Findings, some_of
from cephrack.measure.model import POOL as BENCHMARK_POOL
from cephrack.planning.cluster.demands import Demands
from cephrack.planning.model.operation import Draft
from cephrack.planning.model.probes import Cluster

# An encrypted OSD cannot be opened without its lockbox key, so that one must never look like a stray.
_CEPHS_KEYS = re.compile(
    r"client\.(admin|cephrack(-bench.*)?|bootstrap-.*|(crash|rgw|radosgw|ceph-exporter|osd-lockbox)(\..*)?)"
)
_CEPHS_POOLS = re.compile(rf"\..*|device_health_metrics|{BENCHMARK_POOL}(-data)?|.*\.rgw\.otp")
_REMOVAL = {"pools": "ceph osd pool rm", "keys": "ceph auth rm", "filesystems": "ceph fs rm"}


def review(draft: Draft, demands: Demands, cluster: Cluster, findings: Findings) -> None:
    """What cephrack made itself is drift. An audit also notes the rest."""
    services = draft.plan.services
    asked = {one.name for one in demands.listed()} | demands.left_alone
    found = {
        "pools": [name for name in cluster.pools if name not in asked and not _CEPHS_POOLS.fullmatch(name)],
        "keys": sorted(
            name
            for name in cluster.keys.keys() - {key.name for key in services.keys}
            if not _CEPHS_KEYS.fullmatch(name)
        ),
        "filesystems": sorted(
            name
            for name in cluster.filesystems.keys() - {one.name for one in services.filesystems}
            if cluster.filesystems[name].metadata_pool not in demands.left_alone
        ),
    }
    for kind, names in found.items():
        ours = [] if draft.lead.accepts("left-over") else [name for name in names if name in cluster.made.get(kind, ())]
        noun = kind.replace("files", "file s")
        for name in ours:
            findings.warning(
                "left-over",
                f"The {noun[:-1]} {name} is no longer in the inventory, and was kept. List it again, remove it with "
                f"`{_REMOVAL[kind]}`, or add left-over to cephrack_accept.",
            )
        if (others := [name for name in names if name not in ours]) and draft.operation.reports_drift:
            findings.note("unlisted", f"The cluster also has {noun} that the inventory does not: {some_of(others)}.")
