"""Benchmarks on three storage hosts and one client, in containers, where they run at native speed."""

import json
import re
import subprocess
import time

import pytest
from support import cluster, limits, load
from support.killing import reaching

from cephrack.lab import inventory
from cephrack.lab.driver import BIN, fresh_lab
from cephrack.lab.model import lab_dir
from cephrack.measure import bottleneck, files
from cephrack.report import KINDS

STORAGE = ["node1", "node2", "node3"]
POOL = "cephrack-benchmark"
# Twice the OSDs' caches, so that fio by hand runs under the same settings.
IMAGE = 768 * 2**20
TIMING = {"ramp_s": 1, "runtime_s": 4, "image_size": IMAGE}
SUITES = {
    "short": {"extends": "quick", "repeats": 1, "fio": TIMING},
    "repeated": {"extends": "short", "repeats": 3, "fio": {"runtime_s": 3}},
    # Hundreds of objects over a slow link: with a few dozen, the rate depends on where each happens to land.
    "objects": {
        "repeats": 1,
        "workloads": {"write": {"tool": "rados bench", "pattern": "write", "block_size": "1M", "depths": 12}},
        "rados_bench": {"runtime_s": 12},
    },
    "sweep": {
        "repeats": 1,
        "fio": TIMING | {"runtime_s": 3},
        "rados_bench": {"runtime_s": 3, "data_size": 2**29},
        "workloads": {
            "mixed": {"pattern": "randrw", "block_size": "4k", "clients": [1, 2], "depths": [1, 8]},
            "read_1m": {"pattern": "read", "block_size": "1M", "depths": 4},
            "random": {"tool": "rados_bench", "pattern": "randread", "block_size": "4M", "depths": 4},
            "brief": {"tool": "rados_bench", "pattern": "read", "block_size": "4M", "depths": 4, "runtime_s": 60},
        },
    },
}


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--machine", "container", "--nodes", "4") as lab:
        groups = {"mons": ["node1"], "osds": STORAGE, "clients": ["node4"], "micron_9200": lab.nodes}
        children = {name: {"hosts": dict.fromkeys(hosts)} for name, hosts in groups.items()}
        inventory.dump("hosts.yml", {"all": {"children": children}})
        variables = {"cephrack_suites": SUITES, "cephrack_keep_benchmark_data": True}
        lab.set_variables("group_vars/all.yml", variables | {"cephrack_results_dir": str(lab_dir() / "results")})
        lab.play().succeeded()
        cluster.store_data(lab, "node4")
        yield lab


def result(played):
    return files.load(lab_dir() / re.search(r"Report: (.*)/report.html", played.output)[1], KINDS)


def measure(lab, workloads, suite="short", **variables):
    played = lab.operate("benchmark", cephrack_suite=suite, cephrack_workloads=workloads, **variables)
    return result(played.succeeded())


def limit_of(found):
    (run,) = found.runs
    verdict = bottleneck.judge(run, found.rack)
    print(f"{run.iops:.0f} IOPS, {verdict.part}: {verdict.evidence}")
    assert run.invalid == []
    return verdict


def counted(run, counter):
    return sum(run.usage[node].ceph[counter] for node in STORAGE)


def test_a_killed_sweep_goes_on_and_a_read_that_ends_early_is_invalid(lab):
    def runs():
        return [run for file in lab_dir().glob("results/sweep-*/result.json") for run in files.load(file, KINDS).runs]

    with reaching(lab, "Wait for the clients", "playbooks/benchmark.yml", cephrack_suite="sweep") as process:
        for line in process.stdout:
            if line.startswith("Run 2 of 7"):
                break
        time.sleep(3)
    earlier = runs()
    found = measure(lab, [], "sweep")
    assert (len(earlier), found.runs[:2], runs()) == (2, earlier, found.runs)
    assert [run.invalid for run in found.runs[:-1]] == [[]] * 6
    assert "of 60 s, when it had used up its data" in found.runs[-1].invalid[0]
    for run in found.runs[:4]:
        assert run.flows["read"].iops / run.iops == pytest.approx(0.7, abs=0.05)
        assert counted(run, "op") == pytest.approx(run.iops, rel=0.15)
    assert found.settings["osd/debug_osd"] == "0/0"
    assert found.settings["client/rbd_cache"] == "false"


def test_throttled_drives_are_named_and_fio_by_hand_agrees(lab):
    with limits.slow_drives(lab, STORAGE, 200):
        found = measure(lab, "randread_4k")
        by_hand = lab.ssh(
            "node1",
            load.fio(
                f"--ioengine=rbd --pool={POOL} --rbdname=fio-{IMAGE}-0 --rw=randread --bs=4k --iodepth=32"
                " --time_based --ramp_time=1 --runtime=4 --output-format=json"
            ),
        )
    assert limit_of(found).part == "drives"
    figures = [json.loads(by_hand[by_hand.index("{") :])["jobs"][0]["read"]["iops"], counted(found.runs[0], "op_r")]
    print("by hand and by the OSDs:", figures)
    assert figures == pytest.approx([found.runs[0].iops] * 2, rel=0.15)


def test_a_slow_cluster_link_is_named_and_rados_bench_by_hand_agrees(lab):
    with limits.slow_ports([f"cluster-{number}" for number in (1, 2, 3)], 100):
        found = measure(lab, "write", "objects")
        by_hand = lab.ssh("node1", f"rados --pool {POOL} bench 12 write -b 1M -t 12")
    assert limit_of(found).part == "cluster_network"
    figures = [float(re.search(r"Bandwidth \(MB/sec\): +(\S+)", by_hand)[1]), counted(found.runs[0], "op_w")]
    print("by hand and by the OSDs:", figures)
    assert figures == pytest.approx([found.runs[0].iops] * 2, rel=0.25)


def test_a_slow_public_link_is_named(lab):
    with limits.slow_ports(["public-4"], 200):
        assert limit_of(measure(lab, "read_4m")).part == "public_network"


def test_a_cpu_quota_is_named(lab):
    with limits.cpu_quota(STORAGE, 0.15):
        verdict = limit_of(measure(lab, "randread_4k"))
    assert (verdict.part, "quota" in verdict.remedy) == ("cpu", True)


def test_a_starved_client_is_named_on_the_existing_engine(lab):
    with limits.cpu_quota(["node4"], 0.15):
        verdict = limit_of(measure(lab, "randread_4k", cephrack_engine="existing"))
    assert (verdict.part, "quota" in verdict.evidence) == ("client", True)


@pytest.mark.quality
def test_a_configuration_does_not_differ_from_itself_and_a_regression_fails_the_gate(lab):
    def gate(*results):
        folders = [lab_dir() / "results" / one.label for one in results]
        done = subprocess.run([BIN / "cephrack", "compare", "--gate", "--json", *folders], stdout=subprocess.PIPE)
        print([[round(run.iops) for run in one.runs] for one in results])
        return done.returncode, json.loads(done.stdout)

    def log_at(level):
        for subsystem in ("ms", "osd", "bluestore"):
            lab.ssh("node1", f"ceph config set osd debug_{subsystem} {level}")

    first, second = (measure(lab, "randread_4k,randwrite_4k", "repeated") for _ in range(2))
    status, found = gate(first, second)
    assert (status, found["differences"], {row["outcome"] for row in found["changes"]}) == (0, {}, {"within noise"})
    # Three repeats of a few seconds can tell only a large loss from the noise.
    log_at("20/20")
    slower = measure(lab, "randread_4k", "repeated")
    log_at("0/0")
    status, found = gate(first, slower)
    assert (status, found["differences"]["osd/debug_ms"][1]) == (1, "20/20")


def test_a_client_that_dies_fails_the_run_and_the_finished_runs_stay(lab):
    killer = "until pgrep -f 'rw=randwrit[e]'; do sleep 0.2; done; sleep 2; pkill -9 -x fio"
    lab.ssh("node4", f'systemd-run --collect --property RuntimeMaxSec=200 sh -c "{killer}"')
    played = lab.operate("benchmark", cephrack_suite="short", cephrack_label="dying")
    assert played.status and "On node4, fio was killed by signal 9" in " ".join(played.output.split())
    assert [run.point.workload for run in result(played).runs] == ["randread_4k"]


def test_data_that_would_not_fit_is_refused(lab):
    large = {"large": {"extends": "short", "fio": {"image_size": "30 GiB"}}}
    lab.operate("benchmark", cephrack_suite="large", cephrack_suites=large).refused("needs 30 GiB in 2 copies")


def test_the_baseline_flags_a_slow_drive_and_a_slow_link_and_writes_to_no_osd(lab):
    with limits.slow_drives(lab, ["node2"], 100), limits.slow_ports(["cluster-3"], 50):
        played = lab.operate("baseline", cephrack_baseline_s=1, cephrack_baseline_writes=True).succeeded()
    assert re.search(r"Drive \S+ of node2: .*4 KiB random read gives \d+ IOPS", played.output)
    assert "The link of node3 on the cluster network" in played.output
    assert [one.skipped is not None for one in result(played).readings if "write" in one.test] == [True] * 6


def test_the_run_waits_for_splitting_restarts_if_allowed_and_removes_only_its_own(lab):
    lab.ssh("node1", f"rbd create --size 4M {POOL}/mine; ceph osd pool set rbd pg_num 40")
    restarting = {"restarting": {"extends": "short", "restart_osds": True}}
    variables = {"cephrack_suites": restarting, "cephrack_allow_restarts": True, "cephrack_keep_benchmark_data": False}
    before = cluster.processes(lab)
    played = lab.operate("benchmark", cephrack_suite="restarting", cephrack_workloads="write_4m", **variables)
    assert played.status and "images that cephrack did not make: mine" in " ".join(played.output.split())
    assert result(played).runs[0].invalid == []
    assert cluster.restarted_since(lab, before) == {"osd.0", "osd.1", "osd.2"}
    lab.ssh("node1", f"rbd rm {POOL}/mine")
    lab.operate("benchmark", cephrack_cleanup=True).succeeded()
    assert sorted(lab.ceph("osd pool ls")) == [".mgr", "rbd"]
    cluster.assert_data_intact(lab, "node4")
    lab.ssh("node1", f"ceph osd pool create {POOL} 1")
    lab.operate("benchmark").refused("that cephrack did not make")
