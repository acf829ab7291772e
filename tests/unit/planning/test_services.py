"""Keys, presets, file systems and S3, in cephrack's variables and in ceph-ansible's."""

import base64
import json
from dataclasses import replace

import pytest
from support.planning import Rack, assert_found, codes

from cephrack.inventory.layers import Layer, Rank
from cephrack.inventory.standalone import Vault
from cephrack.planning.model import probes
from cephrack.planning.services.keys import digest
from cephrack.planning.single_file import check_file
from cephrack.run import role_inputs
from plugins.module_utils.rack.core import certificates

SECRET = base64.b64encode(b"\x01\x00" + bytes(8) + b"\x10\x00" + bytes(range(16))).decode()
CAPS = {"mon": "profile rbd", "osd": "profile rbd pool=a"}
S3 = {"address": "192.0.2.200", "certificate": "self-signed"}


class Serving(Rack):
    """n1 and n2 are gateways and metadata servers, and n3 is a client."""

    def __init__(self, **variables):
        super().__init__(drives=("sdb", "sdc", "sdd", "sde"), cephrack_engine="packages", **variables)
        for probe in self.probes.values():
            probe.interfaces[0].prefixes = [f"{probe.interfaces[0].addresses[0]}/24"]

    def hosts(self):
        return [
            replace(host, groups=host.groups | ({"clients"} if host.name == "n3" else {"rgws", "mdss"}))
            for host in super().hosts()
        ]


def keys(plan):
    return {key["name"]: key["caps"] for key in plan.as_json()["keys"]}


def pools(plan):
    return {pool["name"]: pool for pool in plan.as_json()["pools"]}


def test_openstack_gets_the_pools_and_capabilities_of_cephs_manual():
    plan = Rack(cephrack_consumers={"openstack": {"device_class": "ssd"}}).plan()
    assert [(one.name, one.device_class) for one in plan.pools] == [
        (name, "ssd") for name in ("images", "volumes", "vms", "backups")
    ]
    assert keys(plan)["client.cinder"] == {
        "mon": "profile rbd",
        "osd": "profile rbd pool=volumes, profile rbd pool=vms, profile rbd-read-only pool=images",
        "mgr": "profile rbd pool=volumes, profile rbd pool=vms",
    }
    assert plan.services.client_pools == []


def test_ceph_csi_gets_the_capabilities_of_its_manual():
    plan = Serving(cephrack_consumers=["kubernetes"]).plan()
    assert keys(plan) == {
        "client.kubernetes": {
            "mon": "profile rbd",
            "osd": "profile rbd pool=kubernetes",
            "mgr": "profile rbd pool=kubernetes",
        },
        "client.kubernetes-cephfs": {
            "mon": "allow r fsname=cephfs",
            "mgr": "allow rw",
            "osd": "allow rw tag cephfs metadata=cephfs, allow rw tag cephfs data=cephfs",
            "mds": "allow r fsname=cephfs path=/volumes, allow rws fsname=cephfs path=/volumes/csi",
        },
    }


@pytest.mark.parametrize(("switch", "prefix"), [("user_config", ""), ("openstack_config", "openstack_")])
def test_ceph_ansibles_pools_and_keys_count_only_under_their_switch(switch, prefix):
    old = {
        f"{prefix}pools": [{"name": "a", "pg_num": "16", "size": 2, "type": 1, "rule_name": "", "application": "rbd"}]
    }
    rack = Rack(**old, **{f"{prefix}keys": [{"name": "client.a", "caps": CAPS, "mode": "0600", "key": SECRET}]})
    plan = rack.plan()
    assert (plan.pools, keys(plan)) == ([], {})
    assert_found(plan, "warning", "variable-switched-off", f"{prefix}pools", switch)
    plan = rack.plan(**{switch: True})
    assert ([(one.name, one.size, one.pg_num) for one in plan.pools], keys(plan)) == (
        [("a", 2, 16)],
        {"client.a": CAPS},
    )
    assert SECRET not in json.dumps(plan.as_json()) + repr(plan)


def test_ceph_ansibles_file_system_and_gateway_pools_are_planned():
    coded = {"default.rgw.buckets.data": {"type": "ec", "ec_profile": "mine", "ec_k": 2, "ec_m": 1}}
    old = {"cephfs": "files", "cephfs_data_pool": {"name": "bytes", "size": 2}, "mds_max_mds": 2}
    plan = Serving(rgw_create_pools=coded, **old).plan()
    (files,) = plan.services.filesystems
    assert (files.name, files.metadata_pool, files.data_pools, files.active) == (
        "files",
        "cephfs_metadata",
        ["bytes"],
        2,
    )
    assert pools(plan)["default.rgw.buckets.data"]["erasure_profile"] == "mine"
    assert plan.crush.profiles == {"mine": {"k": "2", "m": "1"}}
    assert not pools(plan)["default.rgw.log"]["managed"]
    assert_found(plan, "warning", "mds-count", "standby")


CODED = {"erasure": {"k": 2, "m": 1}}


@pytest.mark.parametrize(
    ("variables", "code", "word"),
    [
        ({"cephrack_s3": {"index_pool": CODED}}, "erasure-metadata", "index"),
        ({"cephrack_filesystems": {"f": {"metadata_pool": CODED}}}, "erasure-metadata", "f_metadata"),
        ({"rgw_create_pools": {"default.rgw.meta": {"type": "ec"}}}, "erasure-metadata", "default.rgw.meta"),
        ({"cephrack_filesystems": {"f": {"active": 3}}}, "mds-count", "need 3"),
        ({"cephrack_filesystems": {"f": {"metadata_pool": "p", "data_pools": ["p"]}}}, "filesystem-invalid", "twice"),
        ({"cephrack_keys": {"client.admin": {"caps": CAPS}}}, "variable-invalid", "Ceph's own"),
        ({"cephrack_keys": {"client.a": {"caps": {"osd": "allow r"}}}}, "key-invalid", "mon"),
        ({"cephrack_keys": {"client.a": {"caps": {"mon": "rbd"}}}}, "variable-invalid", "profile rbd"),
        ({"cephrack_keys": {"client.a": {"caps": CAPS, "hosts": "nobody"}}}, "key-hosts", "nobody"),
        ({"cephrack_keys": {"client.a": {"caps": CAPS, "key": "hunter2"}}}, "variable-invalid", "key"),
        (
            {"cephrack_s3": {"users": {"a": {"secret_key": "hunter2 x", "access_key": "abcd"}}}},
            "variable-invalid",
            "secret_key",
        ),
        ({"cephrack_s3": {"address": "192.0.2.3"}}, "s3-address", "has 192.0.2.3 itself"),
        ({"cephrack_s3": {"address": "203.0.113.9"}}, "s3-address", "on no network"),
        ({"cephrack_s3": S3 | {"port": 8080}}, "s3-invalid", "8080"),
        ({"cephrack_s3": S3 | {"certificate": "/nowhere.pem"}}, "s3-certificate", "/nowhere.pem"),
        ({"user_config": True, "keys": [{"name": "client.a", "key": "hunter2"}]}, "variable-invalid", "keys"),
    ],
)
def test_what_cannot_work_is_an_error_that_shows_no_secret(variables, code, word):
    assert_found(plan := Serving(**variables).plan(), "error", code, word)
    assert "hunter2" not in repr(plan.findings)


def test_each_gateway_host_balances_over_all_and_the_shared_address_is_no_hosts_own():
    rack = Serving(cephrack_s3=S3)
    rack.probes["n1"].interfaces[0].addresses.insert(0, "192.0.2.200")
    rack.probes["n1"].records = ["balancer"]
    plan = rack.plan()
    first, second, third = (host.balancer for host in plan.hosts.values())
    assert (plan.errors, third, plan.monitors["n1"]) == ([], None, "192.0.2.1")
    assert first.gateways == second.gateways == {"n1": "192.0.2.1:8080", "n2": "192.0.2.2:8080"}
    assert (first.peers, second.peers, first.interface) == (["192.0.2.2"], ["192.0.2.1"], "eth0")
    assert plan.hosts["n1"].starts == ["mds.n1", "rgw.default.n1.rgw0"]


def test_a_certificate_is_read_as_people_save_it_and_must_fit_its_key(tmp_path):
    (public, key), other = certificates.self_signed(["s3.example"]), certificates.self_signed([])[1]
    (file := tmp_path / "s3.pem").write_bytes(("\ufeff" + key + public).replace("\n", "\r\n").encode())
    plan = Serving(cephrack_s3=S3 | {"certificate": str(file), "dns_name": "s3.example"}).plan()
    assert (plan.services.s3.certificate, "s3-certificate" in codes(plan, "warning")) == (public + key, False)
    assert_found(
        Serving(cephrack_s3=S3 | {"certificate": str(file)}).plan(), "warning", "s3-certificate", "192.0.2.200"
    )
    plan = Serving(cephrack_s3=S3 | {"certificate": public, "private_key": other}).plan()
    assert_found(plan, "error", "s3-certificate", "its key is not")


def test_a_keyring_is_handed_out_until_the_host_has_the_clusters_secret():
    rack = Serving(cephrack_pools={"a": {}}, cephrack_keys={"client.a": {"caps": CAPS, "hosts": "clients"}}).deploy()
    rack.cluster.keys["client.a"] = probes.ClusterKey(caps=CAPS, digest=digest(SECRET))
    for secret, due in ((SECRET, []), ("another", ["n3"])):
        rack.probes["n3"].ceph.key_digests = {"/etc/ceph/ceph.client.a.keyring": [digest(secret)]}
        assert [name for name, host in rack.plan().hosts.items() if host.keyrings] == due
    assert not role_inputs.shared(rack.plan())["keys_may_change"]
    rack.cluster.keys["client.a"].caps = CAPS | {"mgr": "allow r"}
    assert role_inputs.shared(rack.plan())["keys_may_change"]


def test_what_is_dropped_is_named():
    rack = Rack(cephrack_pools={"a": {}, "b": {}}).deploy()
    rack.cluster.made, rack.cluster.keys = {"pools": ["a"], "keys": ["client.a"]}, {"client.a": probes.ClusterKey()}
    plan = rack.plan(operation="audit", cephrack_pools={})
    assert_found(plan, "warning", "left-over", "The pool a ")
    assert_found(plan, "warning", "left-over", "The key client.a ")
    assert_found(plan, "note", "unlisted", "pools", ": b.")


class WithProfile(Rack):
    def hosts(self):
        profile = Layer(Rank.PROFILE, "profile.yml", {"cephrack_pools": {"a": {}}})
        return [replace(host, layers=(profile, *host.layers)) for host in super().hosts()]


@pytest.mark.parametrize("made", [["a"], []])
def test_a_profiles_pool_that_is_left_alone_is_not_called_dropped(made):
    rack = WithProfile().deploy()
    rack.cluster.made = {"pools": made}
    plan = rack.plan(operation="audit", cephrack_engine="existing")
    assert_found(plan, "note", "pool-skipped", "pool a is left alone")
    assert not {"left-over", "unlisted"} & {finding.code for finding in plan.findings}


@pytest.mark.parametrize("engine", ["packages", "existing"])
@pytest.mark.parametrize(("variables", "dropped"), [({}, 0), ({"cephrack_filesystems": {"cephfs": None}}, 3)])
def test_the_usual_file_system_is_called_dropped_only_when_it_is(engine, variables, dropped):
    rack = Serving().deploy()
    usual = probes.ClusterFileSystem(metadata_pool="cephfs_metadata", data_pools=["cephfs_data"])
    rack.cluster.filesystems = {"cephfs": usual}
    rack.cluster.made = {"pools": list(rack.cluster.pools), "filesystems": ["cephfs"]}
    plan = rack.plan(operation="audit", cephrack_engine=engine, **variables)
    assert [one.code for one in plan.findings if one.code in ("left-over", "unlisted")] == ["left-over"] * dropped


def test_a_lockbox_key_is_not_named_as_a_stray():
    rack = Rack().deploy()
    rack.cluster.keys |= {name: probes.ClusterKey() for name in ("client.osd-lockbox.ce474d1e", "client.old")}
    assert_found(rack.plan(operation="audit"), "note", "unlisted", "keys", ": client.old.")


def test_one_file_of_old_variables_is_judged(tmp_path):
    (file := tmp_path / "all.yml").write_text("openstack_config: true\nopenstack_pools: [{name: a, size: many}]\n")
    assert_found(check_file(file, "reef", Vault()), "error", "variable-invalid", "openstack_pools", "size")
