"""The modules' parsers on what Ceph 20.2.4 answered in tests/lab/test_cephadm.py: three hosts with one OSD each."""

import errno
import json
import re

import pytest
from support import recording
from support.planning import ROOT

from cephrack.planning.model import probes
from plugins.module_utils.rack.bench import benchmark_pool, conditions, sampling
from plugins.module_utils.rack.cluster import crush, gate, health, orchestrator, pools, proof, service_specs, survey
from plugins.module_utils.rack.cluster.connection import Cluster, CommandError
from plugins.module_utils.rack.cluster.drain import Retirement
from plugins.module_utils.rack.daemons import admin_socket, readback

FOLDER = ROOT / "tests/fixtures/tentacle"
NODES = ["node1", "node2", "node3"]


def answer(command):
    return json.loads((FOLDER / recording.file_name(command)).read_text())


class Recorded(Cluster):
    def __init__(self):
        self._store = {}
        for command in (one for one in recording.CLUSTER if one.startswith("config-key dump")):
            self._store |= answer(command)

    def _request(self, what, request, timeout):
        prefix, arguments = request["command"]["prefix"], request["command"]
        if prefix == "config-key dump":
            return json.dumps({key: text for key, text in self._store.items() if key.startswith(arguments["key"])})
        if prefix == "config-key get":
            if arguments["key"] not in self._store:
                raise CommandError(what, -errno.ENOENT)
            return self._store[arguments["key"]]
        if prefix == "pg ls":
            return json.dumps(answer("pg ls-by-osd 0" if "osd" in arguments else "pg ls-by-pool rbd"))
        words = [arguments[name] for name in ("entity", "detail", "output_method") if name in arguments]
        return json.dumps(answer(" ".join([prefix, *words, *arguments.get("dumpcontents", [])])))


@pytest.fixture
def cluster():
    return Recorded()


@pytest.fixture
def sockets(monkeypatch):
    monkeypatch.setattr(
        admin_socket, "sockets", lambda *kinds: {f"{kind}.0": kind for kind in kinds if kind in recording.SOCKETS}
    )
    monkeypatch.setattr(admin_socket, "ask", lambda kind, prefix, var="": answer(f"{kind}: {prefix} {var}"))


def test_every_command_that_a_module_parses_is_recorded():
    source = "".join(path.read_text() for path in (ROOT / "plugins").glob("module*/**/*.py"))
    parsed = set(re.findall(r"""\.json\(\s*["']([^"']+)""", source))
    recorded = [*recording.CLUSTER, *recording.OF_UPGRADES]
    assert len(parsed) > 25
    assert [one for one in parsed if not any(f"{name} ".startswith((f"{one} ", f"{one}-")) for name in recorded)] == []
    assert all(answer(command) is not None for command in (*recorded, *recording.TOOLS))


def test_the_probe(cluster):
    found = probes.Cluster.model_validate(survey.read(cluster))
    assert found.monitors == {name: f"10.77.1.{name[-1]}" for name in NODES}
    assert sorted((osd.host, osd.up, osd.allocation_unit) for osd in found.osds) == [
        (name, True, 4096) for name in NODES
    ]
    assert all(
        osd.addresses == {"public": f"10.77.1.{osd.host[-1]}", "cluster": f"10.77.2.{osd.host[-1]}"}
        for osd in found.osds
    )
    assert (found.key_type, found.versions["osd"], found.client_pools) == ("aes256k", {"20.2.4": 3}, ["rbd"])
    rbd = found.pools["rbd"]
    assert (rbd.pg_num, rbd.domain, rbd.has_images, rbd.was_scaled) == (32, "host", True, True)
    assert found.config["osd"]["osd_memory_target"] == str(2**30)
    assert (found.services["mon"].cpus, found.osd_specs) == (1, [])


def test_verification(cluster):
    state = health.read(cluster)
    wanted = {
        "monitors": NODES,
        "managers": NODES[:2],
        "osds": dict.fromkeys(NODES, 1),
        "accept": list(state["health"]["checks"]),
    }
    assert health.problems(state, wanted) == []
    assert health.problems(state, wanted | {"osds": {"node1": 2}}) == ["node1 has 1 of its 2 OSDs up and in."]
    assert "OSDs      3 of 3 up, 3 in" in health.summary(state)
    assert "capacity  47.96 GiB free of 95.98 GiB, raw" in health.summary(state)


def test_the_restart_gate(cluster):
    (server,) = answer("fs dump")["filesystems"][0]["mdsmap"]["info"].values()
    names = ["mon.node1", "mgr.node2", "osd.0", f"mds.{server['name']}"]
    assert list(gate.incarnations(cluster, names)) == names
    assert gate._absent(cluster, ["osd.0"], {}) == []
    steps = gate.order(cluster, {"node1": ["osd.0", "mon.node1"]}, [])
    assert [step["daemons"] for step in steps] == [["mon.node1"], ["osd.0"]]


@pytest.mark.parametrize("state", ["stale+active+clean", "unknown", None])
def test_stale_and_unknown_groups_close_the_gate(cluster, monkeypatch, state):
    status, total = answer("status"), sum(pool["pg_num"] for pool in answer("osd dump")["pools"])
    status["health"]["checks"] = {}
    monkeypatch.setattr(cluster, "json", lambda prefix, **_: status if prefix == "status" else answer(prefix))
    status["pgmap"]["pgs_by_state"] = [{"state_name": "active+clean", "count": total}]
    assert gate._unwell(cluster, None) == []
    status["pgmap"]["pgs_by_state"] = [{"state_name": state, "count": total}] if state else []
    assert gate._unwell(cluster, None) == [f"{total} placement groups are {state or 'unknown'}."]


def test_pools(cluster):
    (found,) = (pool for pool in answer("osd dump")["pools"] if pool["pool_name"] == "rbd")
    wanted = {"name": "rbd", "pg_num": 32, "application": "rbd", "size": found["size"], "min_size": found["min_size"]}
    wanted |= dict.fromkeys(("erasure", "failure_domain", "device_class"))
    assert pools.difference(cluster, [wanted]) == []
    changes = pools.difference(cluster, [wanted | {"pg_num": 64, "failure_domain": "rack"}], prove=False)
    assert [change.after for change in changes] == ["pg_num 64", "across each rack, class any"]
    held = proof.Holding.read(proof.State(0, 3, 2), [[]] * 32, answer("pg ls-by-pool rbd")["pg_stats"], 1)
    assert {len(osds) for osds in held.holders} == {found["size"]} and sum(held.copy_bytes) >= 2**23
    assert {key: answer("osd erasure-code-profile get default")[key] for key in "km"} == {"k": "2", "m": "2"}


def test_retiring(cluster):
    maps = answer("osd df tree")["nodes"], answer("osd dump"), answer("osd crush rule dump")
    assert "needs 3 of type host, and 2 would be left" in crush.shortfall(*maps, [0])
    assert crush.shortfall(*maps, []) is None
    Retirement(cluster, {"hostname": "node3", "keep_ids": False, "has_mds": False})._check_services()
    assert {osd for group in answer("pg dump pgs_brief")["pg_stats"] for osd in group["acting"]} == {0, 1, 2}


def test_the_orchestrator(cluster):
    assert sorted(orchestrator.hosts(cluster)) == NODES
    assert {"mon", "mgr", "crash", "mds.cephfs"} <= set(orchestrator.specs(cluster))
    assert orchestrator._has_stray_timer(cluster)
    service_specs.await_daemons(cluster, [{"kind": "mon", "hosts": NODES}, {"kind": "mds", "hosts": ["node2"]}], 0)
    assert service_specs.service_changes(cluster, [{"kind": "mon", "hosts": dict.fromkeys(NODES), "cpus": 1}], 0) == []


def test_the_benchmarks_survey(cluster, monkeypatch):
    monkeypatch.setattr(benchmark_pool, "_monitor", lambda *_: answer("osd: config show"))
    monkeypatch.setattr(benchmark_pool, "_QUIET_SECONDS", 0)
    found = benchmark_pool.survey(cluster, strict=False, services={})
    assert len(found["osds"]) == 3 and all(0 < osd["used"] < osd["bytes"] for osd in found["osds"])
    assert sorted(benchmark_pool.state(cluster)["starts"]) == ["0", "1", "2"]
    assert answer("rbd ls rbd") == ["kept"]
    assert "rbd_directory" in [one["name"] for one in answer("rados ls --all --pool rbd")]


def test_the_admin_sockets(sockets):
    assert admin_socket.in_quorum() and admin_socket.own_fsid() == answer("status")["fsid"]
    running, changed = answer("osd: config show"), answer("osd: config diff")["diff"]
    assert 0 < conditions._cache_bytes(running) < 2**30
    assert changed["osd_memory_target"]["mon"] == running["osd_memory_target"] == str(2**30)
    assert set(readback._SOURCES) & {source for sources in changed.values() for source in sources}
    dump = answer("osd: perf dump")
    assert [name for group, names in sampling._COUNTERS.items() for name in names if name not in dump[group]] == []


def test_keys_and_managers():
    assert answer("auth get-key client.admin") == {"key": "KEY"}
    assert {one["entity"]: one["caps"] for one in answer("auth ls")["auth_dump"]}["osd.0"]["osd"] == "allow *"
    assert {one["name"]: one["hostname"] for one in answer("mgr metadata")} == {"node1": "node1", "node2": "node2"}
    assert "prometheus" in answer("mgr services")
