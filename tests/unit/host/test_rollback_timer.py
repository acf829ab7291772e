"""The confirmation of a network change, while its undoing runs."""

import fcntl
import os
import threading

import pytest

from plugins.module_utils.rack.core import waiting
from plugins.module_utils.rack.core.system import HostError
from plugins.module_utils.rack.network import rollback_timer


def test_the_rollback_is_reported_though_the_outage_has_outlasted_the_lease(tmp_path, monkeypatch):
    (lease := tmp_path / "lease").write_text("a run")
    monkeypatch.setattr(waiting, "_LEASE", str(lease))
    monkeypatch.setattr(waiting, "_call", waiting._Call())
    for name in ("_LOCK", "_LOG", "DIRECTORY"):
        monkeypatch.setattr(rollback_timer, name, str(tmp_path / name))
    waiting.begin(holds_lease=True, waited=None)
    os.utime(lease, (0, 0))
    with (tmp_path / "_LOCK").open("w") as undoing:
        fcntl.flock(undoing, fcntl.LOCK_EX)
        threading.Timer(0.5, fcntl.flock, (undoing, fcntl.LOCK_UN)).start()
        with pytest.raises(HostError, match="rolled back"), rollback_timer.held():
            pass
