"""Which pools show that other clients are at work."""

from types import SimpleNamespace

import pytest

from plugins.module_utils.rack.bench import benchmark_pool


@pytest.mark.parametrize(
    ("pool", "counts"),
    [
        *((name, True) for name in ("rbd", "log", "cephfs_metadata", "eu.rgw.buckets.index", "eu.rgw.buckets.data")),
        *((name, False) for name in ("cephrack-benchmark", ".mgr", "default.rgw.log", "eu.rgw.gc", "eu.rgw.meta")),
    ],
)
def test_only_the_work_of_other_clients_counts(pool, counts):
    answers = {
        "status": {"pgmap": {"num_pgs": 0, "pgs_by_state": []}},
        "osd dump": {"osds": [], "pools": []},
        "df": {"pools": [{"name": pool, "stats": {"rd": 400, "wr": 300}}]},
        "osd pool stats": [{"pool_name": pool, "client_io_rate": {"read_op_per_sec": 80}}],
    }
    cluster = SimpleNamespace(json=lambda prefix, **_: answers[prefix])
    assert benchmark_pool.state(cluster)["other_operations"] == 700 * counts
    assert benchmark_pool._busy_pools(cluster) == [pool] * counts
