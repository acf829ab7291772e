"""Proofs on a cluster whose OSD map changes while they read it."""

from pathlib import Path

import pytest

from plugins.module_utils.rack.cluster import mapping
from plugins.module_utils.rack.cluster.reshaping import Prover

POOL = {"pool": 1, "pool_name": "rbd", "type": 1, "crush_rule": 0, "size": 2, "min_size": 1}


class Restarting:
    """Each request makes a new epoch, and osd.1 is down before `back`. A binary map is the list of OSDs that are up."""

    def __init__(self, back):
        self._back, self._epoch = back, 0

    def _up(self, epoch):
        return [0, 1] if epoch >= self._back else [0]

    def json(self, prefix, **_):
        self._epoch += 1
        osds = [{"osd": osd, "up": osd in self._up(self._epoch)} for osd in (0, 1)]
        return {
            "osd dump": {
                "epoch": self._epoch,
                "crush_version": 1,
                "nearfull_ratio": 0.85,
                "pools": [POOL],
                "osds": osds,
            },
            "osd df": {"nodes": [{"id": osd, "kb": 2**20, "kb_used": 0} for osd in (0, 1)]},
            "pg ls": {},
        }[prefix]

    def binary(self, prefix, epoch=None):
        self._epoch += 1
        return str(self._up(epoch or self._epoch)).encode()


@pytest.mark.parametrize("back", range(1, 9))
def test_an_osd_that_returns_meanwhile_is_not_blamed_on_the_new_tree(back, monkeypatch):
    monkeypatch.setattr(mapping.Maps, "_tool", lambda _, tool, path, *words: f"1.0\t{Path(path).read_text()}\t0\n")
    with mapping.maps(cluster := Restarting(back)) as maps:
        assert Prover(cluster, maps).new_tree() == (0, False)
