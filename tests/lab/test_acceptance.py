"""Acceptance runs, failures, S3, CephFS and erasure coding, on three storage hosts and one client in containers."""

import configparser
import itertools
import re
import time

import pytest
from support import cluster, limits, load
from support.killing import reaching

from cephrack.lab import inventory
from cephrack.lab.driver import fresh_lab
from cephrack.lab.model import PUBLIC, lab_dir, namespace
from cephrack.lab.shell import run, wait_until
from cephrack.measure import files
from cephrack.report import KINDS

STORAGE = ["node1", "node2", "node3"]
POOL = "cephrack-benchmark"
TIMING = {"ramp_s": 1, "runtime_s": 4, "image_size": "64 MiB"}
SUITES = {
    "short": {"extends": "quick", "repeats": 1, "fio": TIMING},
    "files": {"extends": "cephfs", "repeats": 1, "cephfs": TIMING},
    "objects": {
        "extends": "s3",
        "repeats": 1,
        "s3": {"ramp_s": 1, "runtime_s": 12},
        "workloads": {
            **{name: {"data_size": "400 KiB", "depths": 4} for name in ("put_4k", "get_4k")},
            **{name: {"data_size": "40 MiB"} for name in ("put_4m", "get_4m")},
        },
    },
}
# The nodes share two cores, so none comes near its rating, and they disturb each other.
CRITERIA = {"budget": "4m", "share_of_peers": 0.3, "share_of_datasheet": 0.02, "share_of_estimate": 0.02}
FAILURE = {"before_s": 4, "down_s": 32, "after_s": 12}


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--machine", "container", "--nodes", "4") as lab:
        groups = {"mons": ["node1"], "osds": STORAGE, "rgws": ["node2"], "mdss": ["node3"], "clients": ["node4"]}
        children = {
            name: {"hosts": dict.fromkeys(hosts)} for name, hosts in (groups | {"micron_9200": lab.nodes}).items()
        }
        inventory.dump("hosts.yml", {"all": {"children": children}})
        options = inventory.load("group_vars/all.yml")["ceph_conf_overrides"]
        options["global"] = {"osd_pool_default_pg_num": 8, "osd_pool_default_pg_autoscale_mode": "off"}
        variables = {
            "ceph_conf_overrides": options,
            "cephrack_filesystems": {"files": {"metadata_pool": {"pg_num": 16}, "data_pools": [{"pg_num": 8}]}},
            "cephrack_accept": ["MDS_INSUFFICIENT_STANDBY"],
            "cephrack_suites": SUITES,
            "cephrack_suite": "short",
            "cephrack_acceptance": CRITERIA,
            "cephrack_baseline_s": 1,
            "cephrack_keep_benchmark_data": True,
            "cephrack_restart_timeout_s": 120,
            "cephrack_results_dir": str(lab_dir() / "results"),
        }
        lab.set_variables("group_vars/all.yml", variables)
        lab.play().succeeded()
        cluster.store_data(lab, "node4")
        yield lab


def result(played):
    return files.load(lab_dir() / re.findall(r"Report: (.*)/report.html", played.output)[-1], KINDS)


def assert_back(lab):
    osdmap = lab.ceph("osd dump")
    assert [(osd["up"], "noout" in osd["state"]) for osd in osdmap["osds"]] == [(1, False)] * 3
    cluster.assert_data_intact(lab, "node4")


def test_a_sound_rack_passes_with_a_failed_osd_and_within_its_budget(lab):
    played = lab.operate("acceptance", cephrack_acceptance={"failure": FAILURE | {"down_s": 10}}).succeeded()
    found = result(played)
    print(*(f"{one.name}: {one.found}" for one in found.criteria), sep="\n")
    assert (found.failed, len(found.criteria)) == ([], 11)
    assert found.spent_s < found.budget_s
    findings = re.findall(r"(?:note|warning) \[[a-z-]+\] .*", played.output)
    assert findings and len(findings) == len(set(findings)), findings
    assert "on paper" not in played.output
    assert_back(lab)


def test_a_throttled_drive_fails_it_and_is_named(lab):
    with limits.slow_drives(lab, ["node2"], 100):
        played = lab.operate("acceptance", cephrack_workloads="randwrite_4k")
    (drives,) = (found := result(played)).failed
    (slow,) = found.rack.hosts["node2"].drives.values()
    assert (played.status, drives.name, drives.found) == (2, "Drives", f"Slow: {slow.id} of node2")


def test_a_slow_link_fails_it_and_is_named_also_when_the_benchmark_is_refused(lab):
    large = {"short": {"fio": {"image_size": "90 GiB"}}}
    with limits.slow_ports(["cluster-3"], 50):
        played = lab.operate("acceptance", cephrack_suites=large)
    links, benchmark = result(played).failed
    assert (played.status, links.found) == (2, "Slow: node3 on the cluster network")
    assert "The benchmark needs 90 GiB" in benchmark.causes[0]


def test_the_stall_of_a_silent_host_is_that_in_the_log_of_another_fio(lab):
    own = "--rw=randwrite --bs=4k --iodepth=1 --rate_iops=20 --time_based --runtime=600 --write_lat_log=/root/own"
    command = load.fio(f"--ioengine=rbd --pool=rbd --rbdname=own {own}")
    lab.ssh("node1", f"rbd create own --size 128M; systemd-run --unit own --property KillSignal=SIGINT {command}")
    played = lab.operate("benchmark", cephrack_workloads="randwrite_4k", cephrack_failure={"kind": "host", **FAILURE})
    log = lab.ssh("node1", "systemctl stop own; rbd rm --no-progress own; cat /root/own_lat.1.log")
    seen, ends = result(played.succeeded()).failure, [int(line.split(",")[0]) / 1000 for line in log.splitlines()]
    gap = max(later - earlier for earlier, later in itertools.pairwise(ends))
    print(f"stall {seen.stall_s} s, {gap:.2f} s in the other log; clean after {seen.recovery_s} s", seen.iops)
    assert 15 < seen.stall_s == pytest.approx(gap, abs=1.5)
    assert seen.iops.count(0) == pytest.approx(seen.stall_s, abs=3)
    assert_back(lab)


def test_the_osds_return_after_the_controller_is_killed(lab):
    asked = {"cephrack_workloads": "randwrite_4k", "cephrack_failure": FAILURE | {"down_s": 10, "osd": 1}}
    with reaching(lab, "Wait until the OSDs have failed", "playbooks/benchmark.yml", **asked):
        assert wait_until(lambda: not lab.ceph("osd dump")["osds"][1]["up"], 60)
    assert wait_until(lambda: lab.ceph("osd dump")["osds"][1]["up"], 90)
    assert_back(lab)


def by_curl(lab, point):
    """Operations a second, over the client's own link."""
    client = run("podman", "inspect", "--format={{.State.Pid}}", f"{namespace()}-node4").strip()
    curl = ("nsenter", "--net", f"--target={client}", "curl")
    (logins := configparser.ConfigParser()).read_string(lab.ssh("node4", f"cat /etc/ceph/{POOL}.logins"))
    (body := lab_dir() / "body").write_bytes(bytes(point.block_size))
    objects, gateway = point.client_bytes // point.block_size, lab.lab.node("node2").address(PUBLIC)
    url = f"http://{gateway}:8080/{POOL}-{point.client_bytes}-{point.block_size}-0/[0-{objects - 1}]"
    signed = ("--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{logins['s3']['access']}:{logins['s3']['key']}")
    common = ("--silent", "--fail", "--noproxy", "*", "--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD", *signed)
    # boto3's headers are 250 bytes longer, which is a twentieth of a small PUT.
    common += ("--user-agent", "x" * 260)
    one = (*([] if point.read_percent else ["--upload-file", body]), "--output", "/dev/null", url)
    started, passes = time.monotonic(), 10
    run(*curl, *common, "--parallel", "--parallel-max", str(point.depth), *one * passes)
    return passes * objects / (time.monotonic() - started)


@pytest.mark.parametrize(("size", "mbit", "burst"), [("4k", 3, "32k"), ("4m", 400, "256k")])
def test_the_rates_of_s3_agree_with_curls(lab, size, mbit, burst):
    """The links are slowed, since on two cores the CPU time that each client costs would decide."""
    asked = {"cephrack_suite": "objects", "cephrack_workloads": [f"put_{size}", f"get_{size}"]}
    with limits.slow_ports(["public-2", "public-4"], mbit, burst):
        played = lab.operate("benchmark", "-vvv", **asked).succeeded()
        runs = result(played).runs
        shares = {one.point.workload: one.iops / by_curl(lab, one.point) for one in runs}
    print(shares, [one.iops for one in runs])
    assert [one.invalid for one in runs] == [[]] * 2
    assert list(shares.values()) == pytest.approx([1, 1], abs=0.15)
    assert lab.ssh("node4", f"sed -n 's/^key = //p' /etc/ceph/{POOL}.logins").strip() not in played.output


def assert_osds_agree(runs):
    for one in runs:
        moved = sum(one.usage[node].ceph[f"op_{way}_bytes"] for node in STORAGE for way in ("in", "out"))
        print(one.point.workload, round(one.iops))
        assert (one.invalid, moved) == ([], pytest.approx(one.iops * one.point.block_size, rel=0.3))


def test_cephfs_is_measured_in_a_subvolume(lab):
    runs = result(lab.operate("benchmark", cephrack_suite="files").succeeded()).runs
    assert len(runs) == 4
    assert_osds_agree(runs)
    assert lab.ceph("fs subvolume ls files") == [{"name": POOL}]


def test_an_erasure_coded_pool_is_measured_and_then_nothing_is_left(lab):
    coded = {"cephrack_benchmark_pool": {"erasure": {"k": 2, "m": 1}, "pg_num": 16}}
    (one,) = result(lab.operate("benchmark", cephrack_workloads="write_4m", **coded).succeeded()).runs
    assert_osds_agree([one])
    written = sum(drive.write_bytes for node in STORAGE for drive in one.usage[node].drives.values())
    assert written / (one.iops * one.point.block_size) == pytest.approx(1.5, rel=0.25)
    lab.operate("benchmark", cephrack_cleanup=True).succeeded()
    everything = "ceph osd pool ls; ceph auth ls; ceph fs subvolume ls files; radosgw-admin user list"
    assert POOL not in lab.ssh("node1", f"{everything}; radosgw-admin bucket list") + lab.ssh("node4", "ls /etc/ceph")
    cluster.assert_data_intact(lab, "node4")


def test_a_gateway_without_clients_does_not_make_a_run_invalid(lab):
    """It looks for expired objects every ten minutes, and here every two seconds."""

    def operations():
        (log,) = (one["stats"] for one in lab.ceph("df detail")["pools"] if one["name"] == "default.rgw.log")
        return log["rd"] + log["wr"]

    lab.ssh("node1", "ceph config set global rgw_objexp_gc_interval 2")
    lab.ssh("node2", "systemctl restart 'ceph-radosgw@*'")
    before, started = operations(), time.monotonic()
    (one,) = result(lab.operate("benchmark", cephrack_workloads="write_4m").succeeded()).runs
    assert (operations() - before) / (time.monotonic() - started) > 0.1 * one.iops
    assert one.invalid == []
