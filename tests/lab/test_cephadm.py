"""One cluster's life under cephadm, in order. The nodes have Ceph only as a container image."""

import json
import os
from pathlib import Path

import pytest
from support import cluster, recording, services
from support.killing import kill_during
from support.load import BRIEF

from cephrack.lab import inventory, suites
from cephrack.lab.driver import fresh_lab
from cephrack.lab.image import CEPH_CONTAINER
from cephrack.lab.model import lab_dir
from cephrack.lab.shell import wait_until

QUICK = {"osd_mclock_profile": "high_recovery_ops", "osd_mclock_skip_benchmark": True}
# A benchmark on two cores makes operations slow, and Ceph would go on warning of that for a day.
QUICK["bluestore_slow_ops_warn_lifetime"] = 10


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--profile", "dell_r740xd", "--engine", "cephadm") as lab:
        lab.set_variables("group_vars/all.yml", {"cephrack_audit_file": str(lab_dir() / "audit.json")})
        yield lab


def set_options(lab, **options):
    lab.set_variables("group_vars/all.yml", {"ceph_conf_overrides": {"osd": QUICK | options}})


def containers(lab, node):
    """By names such as osd-3."""
    listing = json.loads(lab.ssh(node, "podman inspect $(podman ps --quiet --filter 'name=-(mon|mgr|osd)-')"))
    return {one["Name"][42:]: one for one in listing}


def identities(lab):
    return {name: one["Id"] for node in lab.nodes for name, one in containers(lab, node).items()}


def restarted_since(lab, before):
    return {name for name, identity in identities(lab).items() if before.get(name) != identity}


def quota(lab, node, container):
    """In CPUs, as the kernel has it for the container's first process."""
    script = f"cat /sys/fs/cgroup$(cut -d: -f3- /proc/{container['State']['Pid']}/cgroup)/cpu.max"
    allowed, period = lab.ssh(node, script).split()
    return None if allowed == "max" else int(allowed) / int(period)


def drives_under(lab, node, number):
    """The drives under the data and DB volumes that the OSD's container has."""
    links = " ".join(f"/var/lib/ceph/osd/ceph-{number}/{name}" for name in ("block", "block.db"))
    volumes = lab.ssh(node, f"podman exec {containers(lab, node)[f'osd-{number}']['Id']} readlink {links}").split()
    return [lab.ssh(node, f"lsblk --inverse --raw --noheadings --output SERIAL {one}").strip() for one in volumes]


def ceph_packages(lab, node):
    installed = lab.ssh(node, "dpkg-query --show --showformat='${db:Status-Status} ${source:Package} ${Package}\\n'")
    return [line.split()[2] for line in installed.splitlines() if line.startswith("installed ceph ")]


def assert_keys_are_closed(lab):
    keys = " ".join(f"-e {entry['key']}" for entry in lab.ceph("auth ls")["auth_dump"])
    search = f"grep -rlsF -D skip {keys} /etc/ceph /var/lib/ceph /var/lib/cephrack /var/log /tmp || true"
    for node in lab.nodes:
        assert lab.ssh(node, search) != ""
        assert lab.ssh(node, f"runuser -u nobody -- {search}") == ""


def test_check_mode_on_blank_nodes_changes_nothing(lab):
    assert "logical volume" in lab.play("--check", "--diff").succeeded().output
    assert lab.ssh("node1", "vgs --noheadings; podman ps --all --quiet; command -v cephadm ceph ceph-osd || true") == ""


def freeze_the_manager_when_options_are_set(lab):
    """Its deadlock is too rare to wait for. A stopped process is as silent, to the monitors and on its admin socket."""
    moment = "grep -q key=cephrack/options < <(journalctl --follow --lines=0 --identifier=ceph-mon)"
    script = f"{moment}; pkill -STOP --full ^/usr/bin/ceph-mgr"
    lab.ssh("node1", f"systemd-run --unit=freeze bash -c '{script}'")


def test_a_killed_bootstrap_and_a_manager_that_hangs_end_as_a_healthy_cluster(lab):
    set_options(lab)
    kill_during(lab, "Bootstrap the first", ("node1", "ceph-mgr "))
    lab.ssh("node1", "pkill -9 -f '^[^ ]*python3?[.0-9]*( /var/lib/cephrack/cephadm .*)?$'")
    freeze_the_manager_when_options_are_set(lab)
    played = lab.play("-vvv", "--diff").succeeded()
    assert "HEALTH_OK" in played.output and "-not answering" in played.output
    secrets = [entry["key"] for entry in lab.ceph("auth ls")["auth_dump"]]
    assert not [secret for secret in (*secrets, "PRIVATE KEY") if secret in played.output]
    assert_keys_are_closed(lab)
    cluster.assert_whole(lab, osds=3)
    assert suites.find(lab.lab.suite).release in lab.ssh("node1", "ceph version; cephadm version")
    assert [ceph_packages(lab, node) for node in lab.nodes] == [[], [], []]
    assert lab.ssh("node1", f"podman run --rm --network=none {CEPH_CONTAINER} sh -c 'command -v fio || true'") == ""


def test_no_spec_named_a_host_before_the_orchestrator_knew_it(lab):
    log = lab.ssh("node1", "journalctl --identifier=ceph-mgr --grep='Added host|Unknown hosts' --output=cat")
    assert "Added host node3" in log
    assert "Unknown hosts" not in log


def test_the_orchestrator_takes_the_new_osds_over_without_restarting_them(lab):
    def are_known():
        log = lab.ssh("node1", "ceph orch ps --refresh > /dev/null; ceph log last 1000 info cephadm")
        return all(f"Reconfiguring daemon osd.{number} " in log for number in range(3))

    assert wait_until(are_known, 400, interval=15)
    cluster.wait_for_health(lab, osds=3)
    for node in lab.nodes:
        assert "Stopping osd" not in lab.ssh(node, "cat /var/log/ceph/cephadm.log")
        assert "Stopping" not in lab.ssh(node, "journalctl --unit 'ceph-*@osd.*' _PID=1")


def test_the_containers_have_dells_limits_and_the_planned_db_drives(lab):
    cluster.store_data(lab)
    assert sorted(lab.ceph("quorum_status")["quorum_names"]) == lab.nodes
    for index, node in enumerate(lab.nodes, 1):
        limits = {name[:3]: quota(lab, node, one) for name, one in containers(lab, node).items()}
        assert limits == {"mon": 1, "osd": 4} | ({"mgr": 1} if node == "node1" else {})
        (number,) = cluster.osds_of(lab, node)
        assert drives_under(lab, node, number) == [f"n{index}data1", f"n{index}db1"]
        assert lab.ssh(node, "sysctl -n net.core.somaxconn") == "40000\n"
    assert cluster.running(lab, "osd.0", "osd_memory_target_autotune") == "false"
    assert cluster.running(lab, "osd.0", "osd_memory_target") == str(2**30)


def test_a_second_run_changes_nothing(lab):
    assert lab.play().succeeded().changed == 0


def test_an_option_and_a_limit_restart_only_the_osds(lab):
    before = identities(lab)
    set_options(lab, osd_op_num_shards=3)
    lab.set_variables("host_vars/node2.yml", {"ceph_osd_docker_cpu_limit": 2})
    lab.play().succeeded()
    assert restarted_since(lab, before) == {"osd-0", "osd-1", "osd-2"}
    assert {cluster.running(lab, f"osd.{number}", "osd_op_num_shards") for number in range(3)} == {"3"}
    (number,) = cluster.osds_of(lab, "node2")
    assert quota(lab, "node2", containers(lab, "node2")[f"osd-{number}"]) == 2


def test_audit_finds_a_value_that_was_injected(lab):
    lab.ssh("node1", "ceph tell osd.1 config set osd_enable_op_tracker true")
    lab.operate("audit").refused("Differences from the plan")
    (difference,) = json.loads((lab_dir() / "audit.json").read_text())["differences"]
    assert (difference["subject"], difference["found"]) == ("osd.1: osd_enable_op_tracker", "true")
    lab.ssh("node1", "ceph tell osd.1 config unset osd_enable_op_tracker")
    assert "Nothing differs" in lab.operate("audit").succeeded().output


def test_an_osd_moves_to_another_drive_and_keeps_its_id(lab):
    (number,), node = cluster.osds_of(lab, "node3"), lab.lab.node("node3")
    lab.set_variables("host_vars/node3.yml", {"devices": [inventory.drive_path(lab.lab, node, node.drives[-1])]})
    lab.operate("replace_osd", cephrack_osds=number, cephrack_accept=["reduced-redundancy"]).succeeded()
    assert drives_under(lab, "node3", number) == ["n3spare1", "n3db1"]
    assert quota(lab, "node3", containers(lab, "node3")[f"osd-{number}"]) == 4
    cluster.assert_whole(lab, osds=3)
    cluster.assert_data_intact(lab)


def test_a_quick_benchmark_sees_the_osds_work(lab):
    played = lab.operate("benchmark", cephrack_results_dir=str(lab_dir() / "results"), **BRIEF).succeeded()
    (report,) = (lab_dir() / "results").glob("*/report.html")
    assert str(report) in "".join(played.output.split())
    assert "randread_4k" in report.read_text()
    assert [bool(ceph_packages(lab, node)) for node in lab.nodes] == [False, False, True]


def test_a_search_leaves_the_options_as_they_were(lab):
    before = lab.ceph("config dump")
    goal = {"workload": "randwrite_4k", "budget": 40, "clients": 1, "ramp_s": 0, "runtime_s": 2}
    lab.operate("tune", cephrack_tune=goal, cephrack_results_dir=str(lab_dir() / "searches"), **BRIEF).succeeded()
    assert len(list((lab_dir() / "searches").glob("*/report.html"))) == 1
    assert lab.ceph("config dump") == before


def test_the_existing_engine_configures_it_without_cephs_programs_on_the_hosts(lab):
    before = identities(lab)
    set_options(lab, osd_op_num_shards=3, osd_max_scrubs=2)
    programs = "/usr/local/bin/ceph /var/lib/cephrack/cephadm /usr/bin/ceph /usr/bin/ceph-conf"
    for node in lab.nodes:
        lab.ssh(node, f"for one in {programs}; do [ ! -e $one ] || mv $one $one.aside; done")
    played = lab.operate("configure", cephrack_engine="existing")
    for node in lab.nodes:
        lab.ssh(node, f"for one in {programs}; do [ ! -e $one.aside ] || mv $one.aside $one; done")
    played.succeeded()
    assert cluster.running(lab, "osd.2", "osd_max_scrubs") == "2"
    assert restarted_since(lab, before) == set()
    lab.play("-e", "cephrack_engine=packages").refused("[containers-running]")


def test_gateways_metadata_servers_a_second_manager_and_monitoring_come_from_their_groups(lab):
    hosts = inventory.load("hosts.yml")
    groups = {"mgrs": ["node1", "node2"], "mdss": ["node2"], "rgws": ["node3"], "monitoring": ["node3"]}
    hosts["all"]["children"] |= {group: {"hosts": dict.fromkeys(names)} for group, names in groups.items()}
    inventory.dump("hosts.yml", hosts)
    lab.set_variables("group_vars/all.yml", {"cephrack_monitoring": ["exporters", "prometheus"]})
    lab.set_variables("group_vars/all.yml", services.SMALL | {"cephrack_export_dir": str(lab_dir() / "export")})
    assert "5 targets up" in lab.play().succeeded().output
    assert [one["name"] for one in lab.ceph("mgr dump")["standbys"]] == ["node2"]
    assert lab.ceph("fs dump")["filesystems"][0]["mdsmap"]["in"] == [0]
    lab.operate("export").succeeded()
    services.hand_over(lab, "node1")
    services.await_s3(lab, "node1")


def test_every_command_that_is_parsed_answers_with_json(lab):
    """With CEPHRACK_RECORD set, the answers are written to that folder, as for tests/fixtures/tentacle."""
    answers = recording.record(lab)
    assert {one["daemon_type"] for one in answers["orch ps"]} >= {"mon", "mgr", "osd", "mds", "rgw"}
    if folder := os.environ.get("CEPHRACK_RECORD"):
        recording.write(answers, Path(folder))


def test_purge_leaves_no_container_volume_or_key(lab):
    fsid = lab.ceph("fsid")["fsid"]
    lab.operate("purge", cephrack_purge_fsid=fsid).succeeded()
    traces = f"grep -s {fsid} /root/.ssh/authorized_keys; find /var/lib/ceph /etc -name '*{fsid}*'; ls /usr/local/bin"
    for node in lab.nodes:
        assert lab.ssh(node, f"set +e; podman ps --quiet; vgs --noheadings; {traces}") == ""
