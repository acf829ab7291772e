"""The waits for cephadm's loop. tests/lab/test_cephadm.py has the real one."""

import errno
import json

import pytest

from plugins.module_utils.rack.cluster import adoption, service_specs
from plugins.module_utils.rack.cluster.connection import Cluster, CommandError
from plugins.module_utils.rack.core import system
from plugins.module_utils.rack.core.system import HostError

LISTED = {"daemons": {}, "last_daemon_update": "2027-01-04T15:12:40.000000Z"}
CRASH = "Module 'cephadm' has failed: 'Dumper' object has no attribute 'represented_objects'"
MANAGERS = [{"kind": "mgr", "hosts": {"Node2": None}, "cpus": None}]


class Orchestrated(Cluster):
    """Knows node2, and node3, which it never reaches."""

    def __init__(self):
        self.cache, self.checks, self.applied = None, {}, []

    def _request(self, what, request, timeout):
        prefix, key = request["command"]["prefix"], request["command"].get("key")
        if prefix == "config-key get":
            if key != "mgr/cephadm/host.node2" or self.cache is None:
                raise CommandError(what, -errno.ENOENT)
            return json.dumps(self.cache)
        if prefix == "orch apply":
            self.applied.append(self.cache)
            return ""
        answers = {
            "config-key dump": {key: '{"node2": {}, "node3": {}}'} if key == "mgr/cephadm/inventory" else {},
            "health": {"checks": {code: {"detail": [{"message": text}]} for code, text in self.checks.items()}},
            "orch ps": [{"daemon_type": "mds", "hostname": "node2", "status": 1}] if self.applied else [],
            "quorum_status": {"quorum_names": []},
        }
        return json.dumps(answers[prefix])


@pytest.fixture
def cluster(monkeypatch):
    """Its cache of node2 is missing, then empty, and has been filled after the second pause."""
    cluster, states = Orchestrated(), iter([{"daemons": {}}, LISTED])
    monkeypatch.setattr(system.time, "sleep", lambda _: setattr(cluster, "cache", next(states)))
    return cluster


@pytest.mark.parametrize(
    "changes",
    [
        lambda cluster: service_specs.service_changes(cluster, MANAGERS, 60),
        lambda cluster: adoption.place(cluster, "mds", ["node2"], None, 60),
    ],
    ids=["deployment", "adoption"],
)
def test_a_spec_waits_until_its_own_hosts_have_been_listed(cluster, changes):
    (change,) = changes(cluster)
    change.apply()
    assert cluster.applied == [LISTED]


def test_a_host_with_daemons_is_known_while_a_refresh_is_due(cluster):
    cluster.cache = cache = {"daemons": {"crash.node2": {}}}
    service_specs.put_on(cluster, {}, ["node2"], 60)
    assert cluster.applied == [cache]


def test_a_host_that_is_never_listed_is_named_with_cephadms_reason(cluster):
    cluster.checks = {"CEPHADM_REFRESH_FAILED": "no podman", "MGR_MODULE_ERROR": "Module 'devicehealth' has failed"}
    with pytest.raises(HostError, match=r"has not listed the daemons of node3\.\nno podman\n"):
        service_specs.put_on(cluster, {}, ["node3"], -1)
    assert cluster.applied == []


@pytest.mark.parametrize(
    "wait",
    [
        lambda cluster: service_specs.put_on(cluster, {}, ["node2"], 900),
        lambda cluster: service_specs.await_daemons(cluster, MANAGERS, 900),
    ],
    ids=["hosts", "daemons"],
)
def test_a_crashed_module_ends_a_wait_at_once(cluster, wait):
    cluster.checks = {"MGR_MODULE_ERROR": CRASH}
    with pytest.raises(HostError, match=f"{CRASH}\nRun `ceph mgr fail`"):
        wait(cluster)
    assert cluster.cache is None
