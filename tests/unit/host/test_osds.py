"""An OSD that has never been up is made anew, unless it is just starting."""

from types import SimpleNamespace

import pytest

from plugins.module_utils.rack.daemons import osds

ENTRY = {"data": "/dev/sdb", "db": None, "wal": None, "id": None}


@pytest.mark.parametrize(
    ("running", "states", "is_kept"),
    [(True, ["new", "new", "up"], True), (True, ["new"], False), (False, ["new", "up"], False)],
)
def test_a_running_osd_has_time_to_come_up(running, states, is_kept, monkeypatch):
    left = iter(states)

    def dump(prefix):
        state = next(left, states[-1])
        return {"osds": [{"osd": 0, "uuid": "u", "state": ["exists", state], "up_from": int(state == "up")}]}

    monkeypatch.setattr(osds, "Cluster", lambda *_: SimpleNamespace(json=dump))
    monkeypatch.setattr(osds, "_places", lambda _: [{"data": {"osd": {"uuid": "u", "fsid": "f"}}}])
    monkeypatch.setattr(osds.units, "running", lambda _: ["ceph-osd@0.service"] * running)
    monkeypatch.setattr(osds.system, "wait_until", lambda is_done, *_, **__: any(is_done() for _ in range(5)))
    host = SimpleNamespace(units="ceph-*", unit=lambda _: "ceph-osd@0.service")
    assert (osds.compare([ENTRY], "f", True, False, host).changes == []) == is_kept
