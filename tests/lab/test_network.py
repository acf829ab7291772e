"""Bonds, VLANs and jumbo frames on three nodes, each with another back end."""

import pytest
from support import cluster, disks

from cephrack.lab import network
from cephrack.lab.driver import fresh_lab
from cephrack.lab.shell import run, wait_until

# The lab's bridges speak no LACP, so each node gets a switch of its own between eth1, eth2 and the cluster's bridge.
SWITCH = """
cat > /root/switch <<'END'
set -e
modprobe bonding max_bonds=0
ip netns add switch
ip link set cluster0 netns switch
ip -n switch link add fabric up type bridge
ip -n switch link add lag mtu 9000 master fabric up type bond mode 802.3ad miimon 100 lacp_rate fast
ip -n switch link set cluster0 mtu 9000 master fabric up
for n in 1 2; do
    ip link add eth$n type veth peer name port$n netns switch
    ip -n switch link set port$n master lag
done
END
cat > /etc/systemd/system/switch.service <<'END'
[Unit]
DefaultDependencies=no
After=sys-subsystem-net-devices-cluster0.device
Wants=sys-subsystem-net-devices-cluster0.device
Before=systemd-networkd.service NetworkManager.service
[Service]
Type=oneshot
ExecStart=/bin/sh /root/switch
[Install]
WantedBy=multi-user.target
END
systemctl enable --now switch
"""
BACKENDS = {
    "node1": "true",
    "node2": "echo 'network: {version: 2}' | install -m 600 /dev/stdin /etc/netplan/site.yaml",
    "node3": """
        systemctl disable --now systemd-networkd.socket systemd-networkd; systemctl enable --now NetworkManager
        nmcli connection add type ethernet ifname public0 con-name site ip4 10.77.1.3/24; nmcli connection up site
    """,
}
FILES = "grep -r . /etc/systemd/network /etc/netplan /etc/NetworkManager/system-connections | grep cephrack-*.[a-z]*"


@pytest.fixture(scope="module")
def lab():
    with fresh_lab("test") as lab:
        bond = {"bond0": {"members": ["eth1", "eth2"], "mtu": 9000}}
        variables = {"cluster_network": "10.77.3.0/24", "cephrack_interfaces": bond, "cephrack_network_rollback_s": 45}
        lab.set_variables("group_vars/all.yml", variables)
        for number, (node, script) in enumerate(BACKENDS.items(), 1):
            lab.ssh(node, SWITCH + script)
            vlan = {"bond0.501": {"address": f"10.77.3.{number}/24"}}
            lab.set_variables(f"host_vars/{node}.yml", {"cephrack_interfaces": vlan})
        yield lab


def plug(port, mtu):
    run(*network.inside(), "ip", "link", "set", port, "mtu", str(mtu))


def assert_up(lab):
    for node, peer in zip(lab.nodes, (2, 3, 1), strict=True):
        assert wait_until(lambda: "Number of ports: 2" in lab.ssh(node, "cat /proc/net/bonding/*"), 60)  # noqa: B023
        bond = lab.ssh(node, "cd /sys/class/net/bond0/bonding; cat mode xmit_hash_policy lacp_rate miimon")
        assert bond.split() == ["802.3ad", "4", "layer3+4", "1", "fast", "1", "100"]
        assert "VID: 501" in lab.ssh(node, "cat /proc/net/vlan/bond0.501")
        # ping gives up when ARP does, after 3 s, whatever its deadline. LACP can take longer on a peer that has booted.
        lab.ssh(node, f"until ping -c 1 -w 3 -M do -s 8972 10.77.3.{peer}; do ((SECONDS < 30)); sleep 1; done")


def test_an_mtu_fault_on_the_new_network_is_found_before_a_drive_is_touched(lab):
    before = disks.digests(lab)
    assert "+Mode=802.3ad" in lab.operate("prepare", "--check", "--diff").succeeded().output
    assert "bond0" not in lab.ssh("node1", "ip link")
    plug("cluster-2", 1500)
    played = lab.operate("prepare")
    assert played.status
    assert "cluster network between node1 and node2, node2 and node3, packets of 1500 bytes pass" in played.output
    assert "the port of node2" in played.output
    assert disks.digests(lab) == before
    plug("cluster-2", 9000)


def test_bond_vlan_and_mtu_come_up_on_each_back_end_and_survive_a_reboot(lab):
    lab.operate("prepare").succeeded()
    assert_up(lab)
    assert "05-cephrack-bond0.network" in lab.ssh("node1", "networkctl status bond0")
    assert "netplan-bond0.network" in lab.ssh("node2", "networkctl status bond0")
    assert "cephrack-bond0.501" in lab.ssh("node3", "nmcli connection show --active")
    cluster.reboot(lab)
    assert_up(lab)
    assert lab.operate("prepare").succeeded().changed == 0


def test_preflight_names_a_dead_member_and_an_mtu_fault_in_one_report(lab):
    lab.ssh("node1", "ip -n switch link set port2 down")
    plug("cluster-3", 1500)
    lab.operate("preflight").refused("node1: eth2, a member of bond0, has no link", "the port of node3")
    lab.ssh("node1", "ip -n switch link set port2 up")
    plug("cluster-3", 9000)
    assert_up(lab)


def test_a_change_that_cuts_the_controller_off_rolls_back_on_each_back_end(lab):
    before = [lab.ssh(node, FILES) for node in lab.nodes]
    # So slow that the controller gets in again before the address goes.
    slow = '#!/bin/sh\n[ "$1" != generate ] || sleep 8\nexec /usr/sbin/netplan "$@"'
    lab.ssh("node2", f"echo '{slow}' | install /dev/stdin /usr/local/sbin/netplan")
    wrong = {"public0": {"address": "10.77.1.20{{ inventory_hostname[-1] }}/24"}}
    played = lab.operate("prepare", cephrack_interfaces=wrong)
    assert played.status
    assert played.output.count("msg: |-\n        The network change was rolled back") == 3, played.output
    assert [lab.ssh(node, FILES) for node in lab.nodes] == before
    assert_up(lab)
    assert lab.operate("prepare").succeeded().changed == 0
