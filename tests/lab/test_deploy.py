"""One cluster's life, in order, on each engine."""

import re

import pytest
from support import cluster, projects

from cephrack.lab import inventory
from cephrack.lab.driver import fresh_lab

ENGINES = ["packages", pytest.param("ceph-ansible", marks=pytest.mark.upstream)]
STATE = "find /etc /var/lib/ceph -type f -newer /root/mark; wipefs -n /dev/disk/by-id/*data1; sysctl vm.swappiness"


@pytest.fixture(scope="module", params=ENGINES)
def lab(request):
    with fresh_lab("test", "--engine", request.param) as lab:
        yield lab


@pytest.mark.smoke
def test_check_mode_on_blank_nodes_shows_the_work_and_does_none(lab):
    before = lab.ssh("node1", f"touch /root/mark; {STATE}")
    played = lab.play("--check", "--diff").succeeded()
    assert "+logical volume of 8.00 GiB" in played.output
    assert "+vm.swappiness = 1" in played.output
    assert lab.ssh("node1", STATE) == before


@pytest.mark.smoke
def test_blank_nodes_become_a_healthy_tuned_cluster(lab, tmp_path):
    if lab.lab.engine == "ceph-ansible":
        played = projects.awx(tmp_path, "-vvv", "--diff").succeeded()
        assert "ceph-ansible | " in played.output
        projects.assert_layered(lab)
        projects.assert_nothing_secret_is_kept(lab, tmp_path)
        lab.set_variables("group_vars/all.yml", {"ceph_conf_overrides": {"osd": projects.OWN}})
    else:
        played = lab.play("-vvv", "--diff").succeeded()
    assert "HEALTH_OK" in played.output
    assert "read it back intact" in played.output
    assert not [entry["entity"] for entry in lab.ceph("auth ls")["auth_dump"] if entry["key"] in played.output]
    assert sorted(lab.ceph("quorum_status")["quorum_names"]) == lab.nodes
    assert all(cluster.volumes_by_drive(lab, node) == [["lvm", "lvm"]] for node in lab.nodes)
    cluster.assert_whole(lab, osds=6)
    cluster.assert_tuned(lab)
    assert lab.ssh("node2", "systemctl show --property=Wants ceph-osd.target").count("ceph-osd@") == 2
    assert "ceph-tuning.conf" not in lab.ssh("node2", "ls /etc/sysctl.d")
    cluster.store_data(lab)


@pytest.mark.smoke
@pytest.mark.parametrize("flags", [(), ("--check", "--diff")], ids=["run", "check"])
def test_a_second_run_changes_nothing(lab, flags):
    played = lab.play(*flags).succeeded()
    assert played.changed == 0
    assert "Tune the kernel" not in played.output and "Write ceph.conf" not in played.output
    assert "HEALTH_OK" in played.output


@pytest.mark.parametrize(
    ("node", "drift", "task"),
    [
        pytest.param("node2", "sysctl vm.swappiness=60", "Tune the kernel", marks=pytest.mark.smoke),
        ("node2", "blockdev --setra 64 $(pvs --noheadings -o pv_name)", "Set readahead"),
        ("node1", "ceph config set osd osd_memory_target 2G; ceph config rm global debug_osd", "Fill the config"),
        ("node1", "ceph tell osd.0 config set debug_osd 1/1", "Read the options back"),
        ("node2", "sed -i /cluster.network/d /etc/ceph/ceph.conf", "Write ceph.conf"),
        ("node1", "ceph osd pool set rbd pg_autoscale_mode warn", "Create and adjust the pools"),
        ("node3", "rm /etc/ceph/ceph.client.cephrack.keyring", "Write the keyrings"),
    ],
)
def test_one_drift_on_a_finished_rack_is_found_and_mended(lab, node, drift, task):
    lab.ssh(node, drift)
    assert re.search(rf"{task}.*\n(ok: .*\n)*changed: ", lab.play().succeeded().output)
    cluster.assert_tuned(lab)


def test_the_cluster_returns_from_a_reboot_with_its_data_and_tuning(lab):
    cluster.reboot(lab)
    cluster.wait_for_health(lab, osds=6)
    cluster.assert_data_intact(lab)
    cluster.assert_tuned(lab)
    assert lab.play().succeeded().changed == 0


def test_a_used_drive_is_refused_until_named_and_then_costs_only_that_hosts_work(lab):
    node = lab.lab.node("node2")
    lab.set_variables(
        "host_vars/node2.yml", {"devices": [inventory.drive_path(lab.lab, node, one) for one in node.drives]}
    )
    spare = inventory.drive_path(lab.lab, node, node.drives[-1])
    lab.ssh("node2", f"vgcreate foreign {spare}; lvcreate --size 1G --name files foreign; mkfs.ext4 /dev/foreign/files")
    fingerprint = f"dd if={spare} bs=1M count=64 iflag=direct | sha256sum"
    before = lab.ssh("node2", fingerprint)
    refused = lab.play()
    assert refused.status and refused.changed == 0
    assert "the volume group foreign" in refused.output
    assert lab.ssh("node2", fingerprint) == before

    lab.set_variables("host_vars/node2.yml", {"cephrack_erase": [node.drives[-1].serial]})
    if is_upstream := lab.lab.engine == "ceph-ansible":
        lab.set_variables("host_vars/node2.yml", {"ceph_osd_systemd_overrides": {"Service": {"RestartSec": 17}}})
    output = lab.play().succeeded().output
    assert ("RestartUSec=17s" in lab.ssh("node2", "systemctl show 'ceph-osd@*'")) == is_upstream
    assert "changed: [node3" not in output
    # Upstream only gathers the facts of the other monitors.
    assert not re.search(r"ceph-ansible \| node3 +: ok=\d\d", output)
    cluster.assert_whole(lab, osds=8)


def test_benchmark_mode_needs_confirmation_and_production_restores_safety(lab):
    def safety():
        return [
            cluster.running(lab, "osd.0", name)
            for name in ("auth_service_required", "bluestore_csum_type", "ms_crc_data")
        ]

    benchmark, confirm = "--extra-vars=cephrack_mode=benchmark", "--extra-vars=cephrack_confirm_outage=true"
    refused = lab.play(benchmark)
    assert refused.status and refused.changed == 0
    assert "cephrack_confirm_outage" in refused.output

    assert "BENCHMARK" in lab.play(benchmark, confirm).succeeded().output
    assert safety() == ["none", "none", "false"]
    assert lab.play(benchmark).succeeded().changed == 0

    assert "[cannot-be-undone]" in lab.play(confirm).succeeded().output
    assert safety() == ["cephx", "crc32c", "true"]
    cluster.assert_data_intact(lab)
