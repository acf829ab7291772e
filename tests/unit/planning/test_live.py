"""What is left to do, from each state that a rack can be in."""

import pytest
from support.planning import FSID, GIB, OTHER_FSID, Rack, assert_found, busy, codes, drive, give_group, mark

POOL = {"rbd": {"size": 3}}


def test_a_blank_rack_needs_everything():
    plan = Rack().plan()
    assert (plan.errors, plan.fsid, plan.admin, plan.cluster_exists) == ([], FSID, "n1", False)
    assert plan.monitors == {"n1": "192.0.2.1", "n2": "192.0.2.2", "n3": "192.0.2.3"}
    assert plan.hosts["n2"].todo.daemons == {"mon": "create", "mgr": "create", "osd": "create"}
    assert "ceph-osd" in plan.hosts["n2"].todo.install


def test_a_half_built_rack_needs_the_rest():
    rack = Rack().deploy(osds=False)
    first = rack.plan().hosts["n1"]
    rack.make_volumes("n1", first)
    rack.make_osd("n1", first.osds[0])
    host = rack.plan().hosts["n1"]
    assert ([osd.id for osd in host.osds], host.layout, host.todo.daemons) == ([0, None], [], {"osd": "create"})


def test_a_finished_rack_needs_nothing():
    rack = Rack(cephrack_pools=POOL)
    first, second = rack.plan(), rack.deploy().plan()
    assert (second.errors, busy(second), second.wire_restart, second.database) == ([], [], False, first.database)


def test_a_stopped_osd_is_started_and_one_that_never_came_up_is_made_again():
    rack = Rack().deploy()
    rack.probes["n1"].ceph.running.remove("ceph-osd@0.service")
    rack.cluster.osds[2].never_up = True
    plan = rack.plan()
    assert [host.todo.daemons for host in plan.hosts.values()] == [{"osd": "start"}, {"osd": "create"}, {}]
    assert [osd.id for osd in plan.hosts["n2"].osds] == [None, 3]


def test_a_new_drive_costs_only_its_host():
    rack = Rack().deploy()
    rack.probes["n2"].drives.append(drive("sdd"))
    rack.host_variables["n2"] = {"devices": ["/dev/sdb", "/dev/sdc", "/dev/sdd"]}
    plan = rack.plan()
    assert (busy(plan), [layout.drive for layout in plan.hosts["n2"].layout]) == (["n2"], ["SERIAL-sdd"])
    assert plan.database["osd"] == rack.cluster.config["osd"]


@pytest.mark.parametrize("limit", [None, ["n4"]])
def test_a_new_host_costs_only_itself(limit):
    rack = Rack().deploy()
    rack.add_host()
    plan = rack.plan(limit)
    assert (plan.errors, busy(plan)) == ([], ["n4"])
    assert {who: options for who, options in plan.database.items() if who != "osd/host:n4"} == rack.cluster.config


def test_a_host_outside_the_limit_keeps_its_memory_target():
    rack = Rack(hosts=5)
    rack.probes["n5"].memory_bytes = 64 * GIB
    assert rack.deploy().plan(["n1"]).database == rack.cluster.config
    assert "osd/host:n5" in rack.cluster.config


def test_a_first_run_needs_every_monitor():
    assert_found(Rack().plan(["n1"]), "error", "no-quorum", "--limit", "n2, n3")


@pytest.mark.parametrize(
    ("state", "code"), [({"fsid": OTHER_FSID}, "other-cluster"), ({"containers": True}, "containers-running")]
)
def test_a_host_that_is_not_ours_is_refused(state, code):
    rack = Rack().deploy()
    rack.add_host()
    rack.probes["n4"].ceph = rack.probes["n4"].ceph.model_copy(update=state)
    assert_found(rack.plan(cephrack_accept=[code]), "error", code, "n4")


def test_without_a_quorum_monitors_are_started_and_never_replaced():
    rack = Rack().deploy()
    rack.lose_quorum()
    rack.probes["n1"].ceph.running.remove("ceph-mon@n1.service")
    plan = rack.plan()
    assert (plan.errors, busy(plan), plan.hosts["n1"].todo.daemons) == ([], ["n1"], {"mon": "start"})
    rack.probes["n1"].ceph.monitor = None
    assert_found(rack.plan(), "error", "no-quorum", "n1", "empty")


def test_switching_cephx_needs_confirmation_and_every_host():
    rack = Rack(cephrack_pools=POOL, cephrack_mode="benchmark").deploy()
    assert_found(rack.plan(cephx=False), "error", "outage", "cephrack_confirm_outage")
    plan = rack.plan(cephrack_confirm_outage=True)
    assert (plan.errors, plan.wire_restart, plan.wire_now["auth_client_required"]) == ([], True, "cephx")
    assert_found(rack.plan(["n1"]), "error", "outage", "--limit")
    assert not rack.deploy().plan().wire_restart


def test_a_new_cluster_switches_cephx_without_asking():
    plan = Rack(cephrack_pools=POOL, cephrack_mode="benchmark", cephx=False).plan()
    assert (plan.errors, plan.wire_restart) == ([], True)


def test_going_back_to_production_says_what_cannot_be_undone():
    unsafe = {"osd": {"bluestore_csum_type": "none"}, "global": {"ms_crc_data": False}}
    rack = Rack(cephrack_pools=POOL).deploy(cephrack_mode="benchmark", ceph_conf_overrides=unsafe)
    plan = rack.plan(cephrack_mode="production", ceph_conf_overrides={})
    assert codes(plan) == {"outage"}
    assert (plan.wire["ms_crc_data"], plan.database["osd"].get("bluestore_csum_type")) == ("true", None)
    assert_found(plan, "warning", "cannot-be-undone", "checksums")


@pytest.mark.parametrize("way", ["devices", "lvm_volumes", "osd_auto_discovery"])
def test_osds_that_ceph_volume_made_are_taken_over(way):
    rack = Rack(("sdb", "sdc", "nvme0n1")).deploy()
    for index, host in enumerate(rack.probes):
        numbers = (2 * index, 2 * index + 1)
        for name, number in zip(("sdb", "sdc"), numbers, strict=True):
            give_group(rack.drive(host, name), f"ceph-{name}", [("osd-block-a", 900 * GIB, mark(number))])
        give_group(rack.drive(host, "nvme0n1"), "ceph-f", [(f"osd-db-{n}", 60 * GIB, mark(n, "db")) for n in numbers])
    variables = {
        "devices": {"dedicated_devices": ["/dev/nvme0n1"]},
        "lvm_volumes": {"devices": [], "lvm_volumes": [{"data": "/dev/sdb"}, {"data": "ceph-sdc/osd-block-a"}]},
        "osd_auto_discovery": {"devices": [], "osd_auto_discovery": True},
    }
    plan = rack.plan(**variables[way])
    assert (plan.errors, busy(plan)) == ([], [])
    assert [(osd.id, osd.db) for osd in plan.hosts["n2"].osds] == [(2, "ceph-f/osd-db-2"), (3, "ceph-f/osd-db-3")]


def test_an_option_fixed_at_creation_is_set_first_and_later_needs_a_rebuild():
    overrides = {"osd": {"bluestore_min_alloc_size_ssd": "16K"}}
    new = Rack().plan(ceph_conf_overrides=overrides)
    assert new.database["osd"]["bluestore_min_alloc_size_ssd"] == "16384"
    assert "needs-rebuild" not in codes(new, "warning")
    plan = Rack().deploy().plan(ceph_conf_overrides=overrides)
    assert_found(plan, "warning", "needs-rebuild", "6 OSDs")
    assert busy(plan) == []


@pytest.mark.parametrize(
    ("pool", "severity", "code"),
    [
        ({"size": 2}, "error", "pool-shrinks"),
        ({"erasure": {"k": 2, "m": 1}}, "error", "pool-invalid"),
        ({"pg_num": 64}, "warning", "pg-change"),
    ],
)
def test_a_change_to_a_pool_that_exists(pool, severity, code):
    assert_found(Rack(cephrack_pools=POOL).deploy().plan(cephrack_pools={"rbd": pool}), severity, code, "rbd")


def test_a_mistyped_drive_is_the_only_error():
    assert codes(Rack(devices=["/dev/sdx"], cephrack_pools={"rbd": {"size": 3}}).plan()) == {"drive-missing"}
