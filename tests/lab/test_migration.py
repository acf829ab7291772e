"""A cluster that unmodified ceph-ansible has deployed is imported, adopted by cephadm and upgraded, all under load."""

import subprocess

import pytest
import yaml
from support import cluster, load, moving, supply, traffic
from support.killing import kill_during

from benchmarks import upstream
from cephrack.lab import access, inventory
from cephrack.lab.driver import BIN, fresh_lab
from cephrack.lab.model import PUBLIC
from cephrack.lab.shell import run
from cephrack.run.ceph_ansible.checkouts import locate

pytestmark = [pytest.mark.upstream, pytest.mark.own_release]

PASSWORD = "kept-in-ceph-conf"
OVERRIDES = {
    "global": moving.FEW | {"mon_max_pg_per_osd": 400, "auth_allow_insecure_global_id_reclaim": False},
    "mon": {"mgr_initial_modules": "iostat nfs"},
    "osd": {"osd_mclock_skip_benchmark": True, "osd_max_scrubs": 2, "bluestore_slow_ops_warn_lifetime": 10},
    "client": {"rgw_keystone_admin_password": PASSWORD},
}
# Set after the import, so that the adoption alone can carry them over.
BY_HAND = "[osd]\\nosd_snap_trim_sleep = 0.25\\n"
WATCHED = ("osd_max_scrubs", "osd_snap_trim_sleep", "mon_max_pg_per_osd", "osd_memory_target", "osd_scrub_priority")


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test", "--suite", "trixie", "--profile", "micron_stock") as lab:
        deploy(lab)
        yield lab


def deploy(lab):
    moving.add_services()
    upstream.give_upstream_its_volumes(lab, count=1)
    pools = [{"name": f"cephfs_{part}", "pg_num": 4, "pg_autoscale_mode": False} for part in ("data", "metadata")]
    own = {"cephfs_pools": pools, "cephfs_data_pool": pools[0], "cephfs_metadata_pool": pools[1]}
    lab.set_variables(
        "group_vars/all.yml", own | {"ceph_conf_overrides": OVERRIDES, "radosgw_address_block": PUBLIC.cidr}
    )
    lab.set_variables("host_vars/node3.yml", {"dmcrypt": True})
    upstream.run_upstream(lab, locate(None)).succeeded()
    lab.ssh("node1", "ceph osd pool create rbd 8; rbd pool init rbd")
    lab.ssh("node1", "head -c 8M /dev/urandom > /root/data; rbd import /root/data kept")
    moving.settle(lab)


@pytest.fixture(scope="module")
def busy(lab):
    # Virtual nodes have little CPU time to spare.
    with load.running(lab, slowest_s=120, iops=4), traffic.flowing(lab, moving.GATEWAYS):
        yield lab


@pytest.fixture(scope="module")
def push(lab):
    with supply.registry(lab) as push:
        yield push


def identities(lab):
    return [(osd["osd"], osd["uuid"]) for osd in lab.ceph("osd dump")["osds"]]


def values(lab):
    answers = (lab.ceph(f"tell osd.{number} config show") for number in range(3))
    return [{name: one[name] for name in WATCHED} for one in answers]


def assert_all_are_cephadms(lab, version):
    daemons = [one for one in lab.ceph("orch ps --refresh") if one["daemon_type"] != "crash"]
    expected = {
        "mon": lab.nodes,
        "osd": lab.nodes,
        "mgr": moving.MANAGERS,
        "mds": moving.METADATA,
        "rgw": moving.GATEWAYS,
    }
    found = sorted((one["daemon_type"], one["hostname"]) for one in daemons)
    assert found == sorted((kind, host) for kind, hosts in expected.items() for host in hosts)
    assert moving.versions(lab)["overall"] == {version: 12}
    old = "systemctl list-units --state=active --no-legend 'ceph-m[god]*@*' 'ceph-osd@*' 'ceph-radosgw@*'"
    assert [lab.ssh(node, old) for node in lab.nodes] == [""] * 3
    moving.assert_no_flag_is_left(lab)
    lab.ssh("node1", "/usr/bin/rbd export kept - | cmp - /root/data")


def test_it_is_imported_and_its_first_site_yml_restarts_nothing(busy, tmp_path):
    lab, login = busy, ("--user=root", f"--ssh-common-args=-F {access.config_file()}")
    before = moving.fingerprint(lab), identities(lab)
    said = run(BIN / "cephrack", "import", access.ssh_name(lab.lab.nodes[0]), tmp_path, *login, timeout=600)
    assert "on 3 hosts, with 3 OSDs" in said and "PLAY" not in said
    assert (moving.fingerprint(lab), identities(lab)) == before
    assert subprocess.run(["grep", "-r", PASSWORD, tmp_path], check=False).returncode == 1
    assert yaml.safe_load((tmp_path / "inventory/host_vars/node3.yml").read_text())["dmcrypt"]
    # From here on the lab's playbooks run with the imported inventory alone.
    run("sh", "-c", f"rm -r {inventory.directory()}; cp -r {tmp_path}/inventory {inventory.directory()}")
    processes = cluster.processes(lab, "^(ceph-(mon|mgr|osd|mds)|radosgw)")
    assert "HEALTH_OK" in lab.play().succeeded().output
    assert cluster.processes(lab, "^(ceph-(mon|mgr|osd|mds)|radosgw)") == processes


def test_it_is_adopted_by_way_of_three_kills_and_runs_with_the_same_values(busy, push):
    lab = busy
    lab.ssh("node2", f"printf '{BY_HAND}' >> /etc/ceph/ceph.conf; systemctl reset-failed")
    lab.ssh("node2", "systemctl restart ceph-osd.target")
    moving.settle(lab)
    lab.ssh("node1", "ceph tell osd.0 config set osd_scrub_priority 7")
    before = identities(lab), values(lab)
    lab.set_variables("group_vars/all.yml", {"cephrack_engine": "cephadm", "cephrack_image": push("trixie")})
    playbook = "playbooks/adopt.yml"
    kill_during(lab, "Adopt mon.node2", 5, playbook)
    kill_during(lab, "Adopt osd", 5, playbook)
    kill_during(lab, "Start a gateway on the same port", 0, playbook)
    output = lab.operate("adopt", "-vvv", "--diff").succeeded().output
    assert "HEALTH_OK" in output
    assert [secret for secret in (PASSWORD, *moving.secrets(lab).values()) if secret in output] == []
    assert (identities(lab), values(lab)) == before
    assert lab.ssh("node1", "ceph config get client.rgw.default rgw_keystone_admin_password").strip() == PASSWORD
    assert_all_are_cephadms(lab, 18)
    traffic.assert_flowing(lab)


def test_cephadm_upgrades_it_from_the_registry_by_way_of_a_kill(busy, push):
    lab, confirmed = busy, {"cephrack_confirm_upgrade": "tentacle"}
    before = identities(lab)
    lab.set_variables("group_vars/all.yml", {"ceph_stable_release": "tentacle", "cephrack_image": push("forky")})
    kill_during(lab, "Watch cephadm's upgrade", 60, "playbooks/upgrade.yml", **confirmed)
    lab.operate("upgrade", **confirmed).succeeded()
    assert identities(lab) == before
    assert_all_are_cephadms(lab, 20)
    moving.assert_only_clients_have_old_keys(lab)
    (uuid,) = (uuid for number, uuid in before if [number] == cluster.osds_of(lab, "node3"))
    assert moving.secrets(lab)[f"client.osd-lockbox.{uuid}"] in lab.ssh("node3", "lvs -o lv_tags")
