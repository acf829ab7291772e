"""Plans for the playbooks of day two."""

import pytest
from support.planning import FSID, GIB, OTHER_FSID, Rack, assert_found, busy, codes, drive

from cephrack.planning.model.probes import Change, Retiring


def shared_db(**variables):
    return Rack(("sdb", "sdc", "nvme0n1"), hosts=4, dedicated_devices=["/dev/nvme0n1"], **variables).deploy()


def with_a_dead_drive():
    rack = shared_db()
    rack.probes["n1"].drives[0] = drive("sdb", id="NEW")
    rack.cluster.osds[0].up = False
    return rack


def test_a_dead_drives_osd_keeps_its_id_and_only_its_db_is_recycled():
    rack = with_a_dead_drive()
    assert_found(rack.plan(), "error", "osd-lost", "cephrack_osds=0")
    old = rack.drive("n1", "nvme0n1").volumes[0]
    plan = rack.plan(operation="replace_osd", cephrack_osds="osd.0")
    assert plan.errors == []
    ((departure,),) = (job.osds for job in plan.jobs)
    assert (departure.uuids, departure.gone, busy(plan)) == (["uuid-0"], True, ["n1"])
    assert [(osd.id, osd.takes_id) for osd in plan.hosts["n1"].osds] == [(None, 0), (1, None)]
    (new,) = plan.hosts["n1"].layout[1].volumes
    assert (new.start, new.extents) == old.segments[0][:2]


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"dedicated_devices": []}, "db-lost"),
        ({"devices": ["/dev/sdc"]}, "no-successor"),
        ({"cephrack_osds": [0, 2]}, "osd-unknown"),
        ({"cephrack_osds": 99}, "osd-unknown"),
        ({"cephrack_engine": "existing"}, "engine-limit"),
    ],
)
def test_a_replacement_that_cannot_end_well_is_refused_first(variables, code):
    assert code in codes(with_a_dead_drive().plan(operation="replace_osd", **{"cephrack_osds": 0} | variables))


@pytest.mark.parametrize(("up_from", "uuids"), [(5, ["uuid-old", "uuid-0"]), (9, None)], ids=["half-made", "was-up"])
def test_a_successor_is_cleared_away_only_if_it_has_never_been_up(up_from, uuids):
    rack = shared_db()
    rack.cluster.retiring = {
        0: Retiring(operation="replace_osd", host="n1", uuids=["uuid-old"], up_from=5, had_db=True)
    }
    rack.cluster.osds[0].up, rack.cluster.osds[0].up_from = False, up_from
    assert "operation-open" in codes(rack.plan())
    (job,) = rack.plan(operation="replace_osd").jobs
    assert [osd.uuids for osd in job.osds] == ([uuids] if uuids else [])


def test_a_replacement_that_was_called_off_blocks_nothing():
    rack = shared_db()
    rack.cluster.retiring = {0: Retiring(operation="replace_osd", host="n1", uuids=["uuid-0"], up_from=5, had_db=True)}
    assert rack.plan().errors == []
    (job,) = rack.plan(operation="replace_osd", cephrack_osds=1).jobs
    assert [osd.id for osd in job.osds] == [1]


def test_only_hosts_that_differ_are_rebuilt_and_the_others_keep_their_memory_meanwhile():
    rack = shared_db()
    assert rack.plan(operation="rebuild").jobs == []
    target = rack.cluster.config["osd"]["osd_memory_target"]
    plan = rack.plan(operation="rebuild", limit=["n2"], osds_per_device=2)
    assert (plan.errors, [(job.host, len(job.osds)) for job in plan.jobs]) == ([], [("n2", 2)])
    assert len(plan.hosts["n2"].osds) == 4
    assert plan.database["osd"]["osd_memory_target"] == target
    assert int(plan.database["osd/host:n2"]["osd_memory_target"]) < int(target)
    assert "db-size" in codes(rack.plan(operation="rebuild", block_db_size="900G"))


def test_a_db_drive_is_given_up_only_with_consent():
    kept = shared_db().plan(operation="rebuild", dedicated_devices=[])
    assert (kept.jobs, "db-lost" in codes(kept, "warning")) == ([], True)
    assert shared_db().plan(operation="rebuild", cephrack_accept=["db-lost"]).jobs == []
    plan = shared_db().plan(operation="rebuild", limit=["n2"], dedicated_devices=[], cephrack_accept=["db-lost"])
    assert (plan.errors, [job.host for job in plan.jobs]) == ([], ["n2"])
    assert [osd.db for osd in plan.hosts["n2"].osds] == [None, None]


def test_another_allocation_unit_calls_for_a_rebuild():
    rack = shared_db()
    for osd in rack.cluster.osds:
        osd.allocation_unit = 16384 if osd.host == "n1" else 4096
    plan = rack.plan(ceph_conf_overrides={"osd": {"bluestore_min_alloc_size_ssd": 16384}})
    assert_found(plan, "warning", "needs-rebuild", "6 OSDs need rebuilding")
    assert plan.at_start["bluestore_min_alloc_size_ssd"] == []
    assert [job.host for job in rack.plan(operation="rebuild").jobs] == ["n2", "n3", "n4"]


def test_a_host_that_leaves_is_not_relied_on():
    plan = shared_db().plan(operation="remove_host", cephrack_host="n1")
    assert (plan.errors, plan.admin, list(plan.monitors), list(plan.hosts)) == (
        [],
        "n2",
        ["n2", "n3"],
        ["n2", "n3", "n4"],
    )
    assert [osd.id for osd in plan.jobs[0].osds] == [0, 1]


def test_a_purge_needs_the_fsid_and_every_host_but_no_quorum():
    rack = shared_db()
    rack.lose_quorum()
    assert codes(rack.plan(operation="purge")) == {"purge-unconfirmed"}
    assert codes(rack.plan(operation="purge", cephrack_purge_fsid=OTHER_FSID)) == {"other-cluster"}
    assert codes(rack.plan(operation="purge", cephrack_purge_fsid=FSID, limit=["n1"])) == {"purge-partial"}
    assert rack.plan(operation="purge").errors == []


def test_a_rollback_changes_only_its_own_options_and_gives_up_no_safety():
    rack = shared_db(ceph_conf_overrides={"osd": {"osd_max_scrubs": 4, "osd_op_num_shards": 3}})
    steps = [
        {"who": "osd", "name": "osd_max_scrubs", "before": "2"},
        {"who": "osd", "name": "osd_op_num_shards", "before": None},
    ]
    unsafe = [{"who": "osd", "name": "bluestore_csum_type", "before": "none"}]
    rack.cluster.changes = {1: Change(time="", options=unsafe), 2: Change(time="", options=steps)}
    plan = rack.plan(operation="rollback", cephrack_change=2, osd_memory_target=2 * GIB)
    assert plan.database["osd"] == {
        "osd_memory_target": rack.cluster.config["osd"]["osd_memory_target"],
        "osd_max_scrubs": "2",
    }
    assert codes(rack.plan(operation="rollback", cephrack_change=1)) == {"unsafe-option"}


def test_an_option_restarts_only_its_readers_and_a_monitor_gets_it_in_its_file():
    plan = Rack(hosts=4).plan(
        ceph_conf_overrides={"global": {"osd_op_num_shards": 3, "ms_async_op_threads": 5, "osd_max_scrubs": 2}}
    )
    assert plan.at_start == {"osd_op_num_shards": ["osd"], "ms_async_op_threads": ["mon", "mgr", "osd", "mds"]}
    assert ["ms_async_op_threads" in host.ceph_conf["mon"] for host in plan.hosts.values()] == [True] * 3 + [False]


def test_osds_are_pinned_to_their_drives_nodes_and_stay_so_outside_a_limit():
    rack = Rack(hosts=4, cephrack_numa_pinning=True)
    for probe in rack.probes.values():
        probe.drives[0].numa_node, probe.drives[1].numa_node = 0, 1
    assert rack.plan().hosts["n1"].pins_new_osds
    plan = rack.deploy().deploy().plan(limit=["n1"])
    assert [plan.database[f"osd.{number}"]["osd_numa_node"] for number in range(8)] == ["0", "1"] * 4
    assert [who for who in plan.hosts["n1"].options if "." in who] == ["osd.0", "osd.1"]


def test_the_existing_engine_plans_no_work_on_drives_or_daemons():
    rack = shared_db()
    rack.probes["n1"].drives.append(drive("sdd"))
    plan = rack.plan(cephrack_engine="existing", devices=["/dev/sdd"], public_network=None)
    assert (plan.errors, busy(plan)) == ([], [])
    assert [osd.db_device for osd in plan.hosts["n1"].osds] == ["/dev/nvme0n1"] * 2
    assert "auth_allow_insecure_global_id_reclaim" in plan.database["mon"]
    rack.cluster.managed = {}
    plan = rack.plan()
    assert ("mon" not in plan.database, plan.hosts["n1"].ceph_conf) == (True, {"global": {}})
    rack.lose_quorum()
    assert "no-cluster" in codes(rack.plan())
