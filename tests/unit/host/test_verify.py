"""How long the verification waits in check mode, which is how an audit runs it."""

import json
from types import SimpleNamespace

import pytest
from support import recording
from support.planning import ROOT

from plugins.module_utils.rack.core import waiting
from plugins.module_utils.rack.modules import cephrack_verify_cluster as verify

EXPECT = {"monitors": [], "managers": [], "osds": {}, "accept": [], "rbd_pool": None}


class Peering:
    """A healthy cluster with a clock. Its newest pool is ready at a given time."""

    def __init__(self, active_at):
        self.now, self.active_at = 0, active_at

    def sleep(self, seconds):
        self.now += seconds

    def json(self, prefix, **arguments):
        name = recording.file_name(" ".join([prefix, *arguments.values()]))
        answer = json.loads((ROOT / "tests/fixtures/tentacle" / name).read_text())
        if prefix == "health":
            lagging = {"POOL_APP_NOT_ENABLED": {"summary": {"message": "1 pool(s)"}}}
            answer["checks"] = {} if self.now >= self.active_at else lagging
        if prefix == "osd dump":
            answer["pools"] = [answer["pools"][0] | {"pg_num": 33}]
        if prefix == "status":
            active = 33 if self.now >= self.active_at else 32
            answer["pgmap"]["pgs_by_state"] = [{"state_name": "active+clean", "count": active}]
        return answer


NEW = ["32 of 33 placement groups are active.", "POOL_APP_NOT_ENABLED: 1 pool(s)."]


@pytest.mark.parametrize(
    ("active_at", "timeout", "monitors", "waited", "found"),
    [
        (0, 600, [], 0, []),
        (7, 600, [], 7, []),
        (900, 600, [], 30, NEW),
        (900, 5, [], 5, NEW),
        (7, 600, ["gone"], 0, ["mon.gone is not in the quorum.", *NEW]),
    ],
)
def test_only_a_new_pool_is_waited_for_and_not_for_long(monkeypatch, active_at, timeout, monitors, waited, found):
    ceph = Peering(active_at)
    monkeypatch.setattr(verify.Cluster, "unless_absent", lambda check_mode: ceph)
    monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda: ceph.now, sleep=ceph.sleep))
    monkeypatch.setattr(waiting, "_call", waiting._Call())
    work = verify.compare({"expect": EXPECT | {"monitors": monitors}, "timeout": timeout, "waited": None}, True)
    assert (ceph.now, [one["found"] for one in work.differences()]) == (waited, found)
