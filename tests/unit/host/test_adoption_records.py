"""Which values a resumed adoption compares with."""

from types import SimpleNamespace

import pytest

from plugins.module_utils.rack.core import system
from plugins.module_utils.rack.daemons import adoption, census, cephadm


@pytest.mark.parametrize(
    ("contained", "recorded", "expected"),
    [
        (None, ["mds.a", "osd.0"], "now"),
        (["mon.a"], ["mds.a", "osd.0"], "now"),
        (["mon.a", "mds.cephfs.a.rbfrql"], ["mds.a", "osd.0"], "first"),
        (["mds.cephfs.a.rbfrql"], [], "now"),
    ],
)
def test_a_metadata_server_keeps_its_record_once_it_has_a_successor(monkeypatch, contained, recorded, expected):
    state = {daemon: {"values": {"when": "first"}} for daemon in recorded}
    monkeypatch.setattr(system, "load_state", lambda _: dict(state))
    monkeypatch.setattr(system, "save_state", lambda _, saved: state.update(saved))
    monkeypatch.setattr(cephadm, "find", lambda: contained and SimpleNamespace(stored=lambda: contained))
    monkeypatch.setattr(census, "running", lambda _: ["mds.a", "osd.0"])
    monkeypatch.setattr(census, "socket_of", lambda *_: "")
    monkeypatch.setattr(adoption, "_values", lambda _: {"values": {"when": "now"}})
    monkeypatch.setattr(adoption, "_conf_changes", list)
    for change in adoption.remember():
        change.apply()
    assert {daemon: one["values"]["when"] for daemon, one in state.items()} == {"mds.a": expected, "osd.0": "now"}
