"""The experiments that change OSDs, and so need LVM. test_tuning.py has the others."""

import pytest
from support import cluster

from cephrack.lab import inventory
from cephrack.lab.driver import BIN, fresh_lab
from cephrack.lab.model import lab_dir
from cephrack.lab.shell import run


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--nodes", "3", "--drives", "2", "--db-drives", "1") as lab:
        timing = {"ramp_s": 1, "runtime_s": 4, "image_size": "32 MiB"}
        suite = {"extends": "quick", "repeats": 2, "fio": timing}
        variables = {"cephrack_suites": {"short": suite}, "cephrack_suite": "short", "osds_per_device": 1}
        variables["ceph_conf_overrides"] = {"osd": {"osd_mclock_skip_benchmark": True}}
        # The manager's own pool has a copy on each of the three hosts.
        variables["cephrack_accept"] = ["reduced-redundancy", "db-lost"]
        lab.set_variables("group_vars/all.yml", variables | {"cephrack_workloads": ["randwrite_4k"]})
        lab.play().succeeded()
        yield lab


@pytest.mark.parametrize(
    ("name", "values", "line"),
    [
        ("drives_per_node", "1,0.5", "half the drives against all the drives"),
        ("db_drive", "separate,shared", "| DB drives | 3 | 0 |"),
        ("osds_per_drive", "1,2", "| OSDs | 6 | 12 |"),
    ],
)
def test_the_variants_are_compared_and_the_inventorys_layout_returns(lab, name, values, line):
    command = [BIN / "cephrack", "experiment", name, "--values", values, "-i", inventory.directory()]
    run(*command, "--results-dir", lab_dir(), timeout=3600)
    assert line in (lab_dir() / name / "comparison.md").read_text()
    cluster.assert_whole(lab, osds=6)
    assert {osd["bluefs_dedicated_db"] for osd in lab.ceph("osd metadata")} == {"1"}
