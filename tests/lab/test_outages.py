"""Changes that would take a cluster with data offline, and the way back. In order, in containers."""

import json
import signal
import time

import pytest
from support import cluster
from support.killing import reaching

from cephrack.lab import containers
from cephrack.lab.driver import fresh_lab
from cephrack.lab.model import lab_dir, namespace
from cephrack.lab.shell import run, wait_until
from cephrack.paths import SHARE

QUICK = {"osd_mclock_profile": "high_recovery_ops", "osd_mclock_skip_benchmark": True}
POOL = {"pg_num": 32, "size": 3}
MOVE = "--extra-vars=cephrack_confirm_data_movement=true"


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--machine", "container", "--drives", "2") as lab:
        set_options(lab)
        set_pool(lab)
        lab.set_variables("group_vars/all.yml", {"cephrack_audit_file": str(lab_dir() / "audit.json")})
        lab.play().succeeded()
        cluster.store_data(lab)
        assert wait_until(lambda: lab.ceph("pg stat")["pg_summary"]["num_bytes"] >= 2**23, 60)
        yield lab


def set_options(lab, **options):
    overrides = {"mon": {"mon_data_avail_warn": 1, "mon_data_avail_crit": 0}, "osd": QUICK | options}
    lab.set_variables("group_vars/all.yml", {"ceph_conf_overrides": overrides})


def set_pool(lab, **settings):
    lab.set_variables("group_vars/all.yml", {"cephrack_pools": {"rbd": POOL | settings}})


def pool(lab, key):
    return lab.ceph(f"osd pool get rbd {key}")[key]


def is_readable(lab):
    return (
        lab.ssh("node3", "timeout 10 rbd --id cephrack export kept - | cmp -s - /root/data && echo yes || true") != ""
    )


def set_wrongly_by_hand(lab):
    lab.ssh("node1", "ceph osd crush rule create-replicated racks default rack; ceph osd pool set rbd crush_rule racks")
    assert not is_readable(lab)


def test_a_rule_that_no_osd_meets_is_refused_before_anything_changes(lab):
    before = cluster.processes(lab), lab.ceph("osd crush rule ls"), lab.ceph("config dump")
    set_pool(lab, failure_domain="rack")
    set_options(lab, osd_op_num_shards=3)
    accept = json.dumps({"cephrack_accept": ["failure-domains", "outage"], "cephrack_confirm_outage": True})
    lab.play().refused("[failure-domains]", "needs 3 racks")
    for arguments in (("-e", accept, "--check"), ("-e", accept, MOVE)):
        lab.play(*arguments).refused("Pool rbd was left as it is", "32 of 32 placement groups would have 0 OSDs")
    assert (cluster.processes(lab), lab.ceph("osd crush rule ls"), lab.ceph("config dump")) == before
    assert is_readable(lab)
    set_options(lab)


def test_other_shapes_that_cannot_be_met_are_refused(lab):
    accept = "--extra-vars=cephrack_accept=failure-domains,pool-blocks-restarts"
    for settings, cause in (
        ({"device_class": "nvme"}, "no OSD has the class nvme"),
        ({"size": 4}, "3 of their 4 OSDs"),
    ):
        set_pool(lab, **settings)
        lab.play(accept).refused(cause)
    lab.set_variables("group_vars/all.yml", {"cephrack_pools": {"rbd": POOL, "new": {"failure_domain": "rack"}}})
    lab.play(accept).refused("Pool new was not made")
    assert (pool(lab, "size"), is_readable(lab)) == (3, True)


def test_no_daemon_is_restarted_while_a_pool_is_offline_and_the_run_says_why_it_waits(lab):
    set_pool(lab)
    set_wrongly_by_hand(lab)
    before = cluster.processes(lab)
    played = lab.operate("restart", "--limit", "node2", cephrack_restart="osd", cephrack_restart_timeout_s=20)
    assert played.status and "is waiting: 32 placement groups" in played.output
    assert cluster.restarted_since(lab, before) == set()


@pytest.mark.parametrize("whole", [True, False], ids=["with its workers", "alone"])
def test_a_killed_run_stops_waiting_and_keeps_no_one_out(lab, whole):
    def is_waiting():
        return lab.ssh("node1", "flock --nonblock /run/cephrack.lock true || echo held") != ""

    with reaching(
        lab,
        "Wait until Ceph can spare" if lab.ceph("health")["status"] == "HEALTH_OK" else "Put the steps",
        "playbooks/restart.yml",
    ) as process:
        assert wait_until(is_waiting, 30)
        if whole:
            audit = lab.operate("audit").refused("Differences from the plan")
            assert audit.seconds < 60 and "across each rack" in audit.output
        else:
            process.send_signal(signal.SIGKILL)
            time.sleep(5)
            assert not any(is_waiting() or time.sleep(1) for _ in range(5))
    assert wait_until(lambda: not is_waiting(), 5)


def test_site_yml_brings_the_pool_back_from_a_rule_that_was_set_by_hand_and_sets_an_option_meanwhile(lab):
    set_options(lab, osd_max_scrubs=4)
    lab.play().succeeded()
    assert (pool(lab, "crush_rule"), is_readable(lab)) == ("replicated_rule", True)
    assert cluster.running(lab, "osd.0", "osd_max_scrubs") == "4"

    set_wrongly_by_hand(lab)
    set_pool(lab, failure_domain="host")
    lab.play().succeeded()
    assert is_readable(lab)


def test_a_rule_that_is_taken_out_goes_back_once_its_movement_is_confirmed(lab):
    accept = "--extra-vars=cephrack_accept=failure-domain-osd"
    set_pool(lab, failure_domain="osd")
    lab.play(accept).refused("By crushtool, placing it across each osd", "MiB", "cephrack_confirm_data_movement")
    lab.play(accept, MOVE).succeeded()
    assert pool(lab, "crush_rule") == "cephrack-osd"
    assert wait_until(
        lambda: [one["name"] for one in lab.ceph("pg stat")["pg_summary"]["num_pg_by_state"]] == ["active+clean"], 120
    )
    set_pool(lab)
    lab.play().refused("no longer sets its rule", "cephrack_confirm_data_movement")
    lab.play(MOVE).succeeded()
    assert (pool(lab, "crush_rule"), is_readable(lab)) == ("replicated_rule", True)
    assert lab.play().succeeded().changed == 0


def test_a_count_that_is_taken_out_goes_back_to_the_autoscaler(lab):
    set_pool(lab, pg_num=None, pgs_per_osd=None)
    lab.play().refused("no longer sets the autoscaler")
    lab.play(MOVE).succeeded()
    assert pool(lab, "pg_autoscale_mode") == "on"
    set_pool(lab)
    lab.play().succeeded()


def test_a_network_an_option_or_a_key_that_would_stop_io_is_refused(lab):
    for variables, cause in (
        ({"public_network": "10.77.2.0/24", "cluster_network": []}, "leaves out the monitors"),
        ({"cephrack_interfaces": {"public0": {"mtu": 1500}}, "cephrack_confirm_outage": True}, "takes 10.77.1.1 away"),
        ({"ceph_conf_overrides": {"mon": {"mon_data_avail_crit": 100, "mon_data_avail_warn": 100}}}, "shut down"),
        ({"ceph_conf_overrides": {"global": {"ms_cluster_type": "async+rdma"}}}, "cannot reach each other"),
        ({"cephrack_pools": {"rbd": None, "other": {"pg_num": 8}}}, "client.cephrack would lose its access"),
    ):
        lab.play("-e", json.dumps(variables)).refused("[outage]", cause)
    assert is_readable(lab)


def test_a_placement_group_that_has_just_been_made_is_no_difference(lab, tmp_path):
    """An audit would come too late for the moment, so its check of the cluster follows the new pool at once."""
    tasks = [
        {"shell": "ceph osd pool create new 1 --autoscale-mode=off && ceph osd pool application enable new rbd"},
        {"cephrack.ceph.cephrack_verify_cluster": {}, "check_mode": True, "register": "found"},
        {"debug": {"var": "found.summary"}},
    ]
    playbook = tmp_path / "new.yml"
    playbook.write_text(json.dumps([{"hosts": "node1", "gather_facts": False, "tasks": tasks}]))
    output = lab.play(playbook=playbook, env={"ANSIBLE_CONFIG": str(SHARE / "ansible.cfg")}).succeeded().output
    assert "new: size" in output
    assert "not yet" not in output


def test_a_frozen_host_costs_under_a_minute_and_the_audit_reports_on_the_rest(lab):
    usual = lab.operate("audit").succeeded().seconds
    lab.ssh("node2", "ceph config set osd osd_max_scrubs 5")
    client = containers.client(lab.lab.runtime)
    run(*client, "pause", f"{namespace()}-node3")
    try:
        played = lab.operate("audit").refused("Differences from the plan")
    finally:
        run(*client, "unpause", f"{namespace()}-node3")
    assert played.seconds < usual + 60
    found = {(one["host"], one["subject"]) for one in json.loads((lab_dir() / "audit.json").read_text())["differences"]}
    assert {("node3", "the host"), ("(cluster)", "osd/osd_max_scrubs")} <= found
    assert {"node1", "node2"} <= {host for host, _ in found}
