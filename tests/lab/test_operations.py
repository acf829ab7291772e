"""One cluster's life after day one, in order, in containers. tests/lab/test_volumes.py has what needs LVM."""

import json
import signal

import pytest
from support import cluster, load
from support.killing import kill_during, reaching

from cephrack.lab import inventory
from cephrack.lab.driver import fresh_lab
from cephrack.lab.model import lab_dir
from cephrack.lab.shell import wait_until
from cephrack.run import lease

PASSWORD = "correct-horse-battery"
QUICK = {"osd_mclock_profile": "high_recovery_ops", "osd_mclock_skip_benchmark": True}
THREE = ["node1", "node2", "node3"]


def enrol(nodes, monitors=THREE):
    members = {"mons": monitors, "mgrs": ["node1", "node2"], "osds": nodes, "micron_9200": nodes, "clients": ["node3"]}
    inventory.dump(
        "hosts.yml", {"all": {"children": {name: {"hosts": dict.fromkeys(hosts)} for name, hosts in members.items()}}}
    )


def set_options(lab, **sections):
    overrides = {"mon": {"mon_data_avail_warn": 1, "mon_data_avail_crit": 0}, "osd": QUICK}
    overrides["client.rgw"] = {"rgw_keystone_admin_password": PASSWORD}
    merged = {who: overrides.get(who, {}) | sections.get(who, {}) for who in {*overrides, *sections}}
    lab.set_variables("group_vars/all.yml", {"ceph_conf_overrides": merged})


def operate(lab, name, *arguments, **variables):
    """Every run is verbose, and none may show a key."""
    played = lab.operate(name, "-vvv", "--diff", *arguments, **variables)
    keys = [entry["key"] for entry in lab.ceph("auth ls")["auth_dump"]]
    assert not [secret for secret in (*keys, PASSWORD) if secret in played.output]
    return played


def drive(lab, node, number):
    return inventory.drive_path(lab.lab, lab.lab.node(node), lab.lab.node(node).drives[number])


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--machine", "container", "--nodes", "4", "--drives", "2") as lab:
        enrol(THREE)
        set_options(lab)
        lab.set_variables("group_vars/all.yml", {"cephrack_audit_file": str(lab_dir() / "audit.json")})
        yield lab


def test_no_key_is_shown_or_left_for_others_to_read(lab):
    output = lab.play("-vvv", "--diff").succeeded().output
    cluster.store_data(lab)
    assert "Nothing differs" in operate(lab, "audit").succeeded().output
    secrets = [PASSWORD, *(entry["key"] for entry in lab.ceph("auth ls")["auth_dump"])]
    assert lab.ssh("node1", "ceph config get client.rgw rgw_keystone_admin_password").strip() == PASSWORD
    assert not [secret for secret in secrets if secret in output + (lab_dir() / "audit.json").read_text()]
    search = (
        "grep -rlsF -D skip "
        + " ".join(f"-e {secret}" for secret in secrets)
        + " /etc /var/lib/ceph* /var/log /tmp /var/tmp /run /root"
    )
    for node in THREE:
        assert lab.ssh(node, f"{search} || true") != ""
        assert lab.ssh(node, f"runuser -u nobody -- {search} || true") == ""


def test_a_second_run_is_refused_and_a_dead_one_leaves_no_lock(lab):
    with reaching(lab, "Find the stages that have nothing") as first:
        first.send_signal(signal.SIGSTOP)
        lab.operate("restart").refused("Another cephrack run", f"process {first.pid}")
        lab.operate("preflight").succeeded()
    assert wait_until(lambda: lab.ssh("node1", f"cat {lease.FILE} || true") == "", 20)

    other = json.dumps({"who": "someone@elsewhere", "processes": "elsewhere", "pid": 1})
    lab.ssh(
        "node1",
        f"echo -n '{other}' > {lease.FILE}; "
        f"systemd-run --unit renew sh -c 'while sleep 5; do touch {lease.FILE}; done'",
    )
    lab.operate("restart").refused("Another cephrack run", "someone@elsewhere")
    lab.ssh("node1", f"systemctl stop renew; touch --date '-50 seconds' {lease.FILE}")
    assert "Waiting up to" in lab.operate("restart").succeeded().output


def test_changes_restart_only_what_they_must_and_lose_no_io(lab):
    with load.running(lab):
        before = cluster.processes(lab)
        set_options(lab, osd={"osd_max_scrubs": 4})
        operate(lab, "configure").succeeded()
        assert cluster.running(lab, "osd.3", "osd_max_scrubs") == "4"
        assert cluster.restarted_since(lab, before) == set()

        set_options(
            lab,
            osd={"osd_max_scrubs": 4, "osd_op_num_shards": 3},
            mon={"mon_rocksdb_options": "compression=kNoCompression"},
        )
        kill_during(lab, "Fill the configuration database", 0.6, "playbooks/configure.yml")
        kill_during(lab, "Wait until Ceph can spare osd", 3, "playbooks/configure.yml")
        operate(lab, "restart").succeeded()
        assert cluster.restarted_since(lab, before) == {name for name in before if not name.startswith("mgr")}
        assert {cluster.running(lab, f"osd.{number}", "osd_op_num_shards") for number in range(6)} == {"3"}
        assert cluster.running(lab, "mon.node2", "mon_rocksdb_options") == "compression=kNoCompression"
    cluster.assert_whole(lab, osds=6)


def test_a_rollback_under_a_limit_leaves_the_other_restarts_owed(lab):
    before, own = cluster.processes(lab), {f"osd.{number}" for number in cluster.osds_of(lab, "node2")}
    listing = " ".join(lab.operate("rollback").refused("cephrack_change=NUMBER").output.split())
    number = listing.partition("The latest are: ")[2].split()[0]
    lab.ssh("node1", "ceph config set osd osd_heartbeat_grace 25")
    operate(lab, "rollback", "--limit", "node2", cephrack_change=number).succeeded()
    assert cluster.restarted_since(lab, before) == own | {"mon.node2"}
    assert lab.ssh(
        "node1", "ceph config get osd osd_op_num_shards; ceph config get osd osd_heartbeat_grace"
    ).split() == ["0", "25"]

    set_options(lab, osd={"osd_max_scrubs": 4})
    before = cluster.processes(lab)
    operate(lab, "configure").succeeded()
    assert cluster.restarted_since(lab, before) == {name for name in before if name[:3] != "mgr"} - own - {"mon.node2"}
    assert "rocksdb" not in lab.ssh("node1", "cat /etc/ceph/ceph.conf")


def test_with_an_osd_down_only_its_own_host_can_restart(lab):
    down, sibling = cluster.osds_of(lab, "node3")
    lab.ssh("node3", f"ceph osd add-noout osd.{sibling}; systemctl stop ceph-osd@{down}")
    before = cluster.processes(lab)
    refused = operate(lab, "restart", "--limit", "node1", cephrack_restart="osd", cephrack_restart_timeout_s=15)
    assert refused.status and "ok-to-stop" in refused.output
    assert cluster.restarted_since(lab, before) == set()
    operate(lab, "restart", "--limit", "node3", cephrack_restart="osd").succeeded()
    assert cluster.restarted_since(lab, before) == {f"osd.{sibling}"}
    assert [osd["osd"] for osd in lab.ceph("osd dump")["osds"] if "noout" in osd["state"]] == [sibling]

    lab.ssh("node1", f"ceph osd rm-noout osd.{sibling}; ceph osd pool deep-scrub rbd")
    lab.play().succeeded()
    assert cluster.restarted_since(lab, before) == {f"osd.{n}" for n in (down, sibling, *cluster.osds_of(lab, "node1"))}


def test_a_host_cannot_go_if_the_data_or_the_quorum_needs_it(lab):
    lab.operate("remove_host", cephrack_host="node3").refused("needs 3 of type host, and 2 would be left")
    lab.ssh("node2", "systemctl stop ceph-mon@node2")
    lab.operate("remove_host", cephrack_host="node3").refused("1 of 2 monitors")
    lab.ssh("node2", "systemctl reset-failed; systemctl start ceph-mon@node2")
    lab.operate("remove_host", cephrack_host="node9").refused("[host-unknown]")


def test_an_osd_is_replaced_and_a_host_comes_and_goes_through_kills_without_losing_io(lab):
    with load.running(lab):
        number = cluster.osds_of(lab, "node2")[0]
        old = lab.ssh("node2", f"readlink /var/lib/ceph/osd/ceph-{number}/block").strip()
        staying = [path for path in inventory.load("host_vars/node2.yml")["devices"] if path != old]
        lab.set_variables("host_vars/node2.yml", {"devices": staying})
        lab.operate("replace_osd", cephrack_osds=number).refused("[no-successor]")
        lab.set_variables("host_vars/node2.yml", {"devices": [*staying, drive(lab, "node2", 2)]})
        replacing = {"playbook": "playbooks/replace_osd.yml", "cephrack_osds": number}
        kill_during(lab, "Wait until their data is safe", 1, **replacing)
        lab.play().refused("replace_osd.yml has not finished")
        for task, seconds in (
            ("Remove the OSDs from", 0.8),
            ("Clear the OSDs' volumes", 0.8),
            ("Bring up the OSDs", 2.5),
        ):
            kill_during(lab, task, seconds, **replacing)
        lab.ssh("node2", "pkill -9 -f 'ceph-volum[e] |--mkf[s]' || true")
        operate(lab, "replace_osd", cephrack_osds=number).succeeded()
        assert lab.ssh("node2", f"readlink /var/lib/ceph/osd/ceph-{number}/block").strip() == drive(lab, "node2", 2)
        cluster.assert_whole(lab, osds=6)

        enrol(lab.nodes, monitors=lab.nodes)
        lab.play().succeeded()
        cluster.assert_whole(lab, osds=8)
        assert len(lab.ceph("quorum_status")["quorum_names"]) == 4

        removing = {"playbook": "playbooks/remove_host.yml", "cephrack_host": "node4"}
        for task, seconds in (
            ("Wait until their data is safe", 1),
            ("Remove the OSDs from", 2),
            ("Remove the cluster's", 0.8),
        ):
            kill_during(lab, task, seconds, **removing)
        operate(lab, "remove_host", cephrack_host="node4").succeeded()
    cluster.assert_whole(lab, osds=6)
    cluster.assert_data_intact(lab)
    assert "node4" not in lab.ssh("node1", "ceph osd tree; ceph mon dump; cat /etc/ceph/ceph.conf").replace(
        "10.77.1.4", "node4"
    )
    lab.play().refused("[host-removed]")
    enrol(THREE)


def test_the_existing_engine_tunes_and_audits_and_touches_no_drive(lab):
    spare = drive(lab, "node1", 2)
    variables = {"cephrack_engine": "existing", "devices": [spare], "cephrack_workload": None}
    lab.ssh("node1", "ceph osd pool set rbd size 3")
    lab.set_variables("group_vars/all.yml", {"cephrack_pools": {}})
    set_options(lab, osd={"osd_max_scrubs": 2})
    before = cluster.processes(lab)
    assert "osd_max_scrubs" in lab.operate("audit", **variables).refused("Differences from the plan").output
    lab.play("-e", json.dumps(variables)).succeeded()
    assert cluster.running(lab, "osd.0", "osd_max_scrubs") == "2"
    assert lab.ceph("osd pool get rbd size")["size"] == 3
    assert lab.ssh("node1", f"wipefs --no-act {spare}") == ""
    assert cluster.restarted_since(lab, before) == set()
    lab.operate("audit", **variables).succeeded()
    lab.operate("purge", **variables, cephrack_purge_fsid=lab.ceph("fsid")["fsid"]).refused("[engine-limit]")
