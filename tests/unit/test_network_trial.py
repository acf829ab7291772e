"""When the controller confirms a network change."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from ansible.errors import AnsibleConnectionFailure

from ansible_collections.cephrack.ceph.plugins.action import cephrack_network

READY, NOT_YET = {"waiting_for": []}, {"waiting_for": ["bond0 is missing, not there"]}
CUT_OFF, ROLLED_BACK = AnsibleConnectionFailure("Timed out."), {"failed": True, "msg": "It was rolled back."}


@pytest.fixture
def trial(monkeypatch):
    monkeypatch.setattr(cephrack_network.time, "sleep", Mock())
    monkeypatch.setattr(cephrack_network, "store", Mock())

    def run(*answers):
        """The task's result, and what was asked of the host over each new connection."""
        calls = Mock()
        calls.module.side_effect = [{"changed": True, "on_trial": True}, *answers]
        task = SimpleNamespace(args={}, check_mode=False)
        action = cephrack_network.ActionModule(task, calls.connection, None, None, None)
        action._execute_module = calls.module
        result = action.run()
        made = [call for call in calls.mock_calls if call[0] in ("module", "connection.reset")][1:]
        assert [call[0] for call in made] == ["connection.reset", "module"] * len(answers)
        return result, [option for call in made[1::2] for option in call.args[1]]

    return run


def test_a_change_is_confirmed_over_a_connection_made_after_it_took_effect(trial):
    assert trial(CUT_OFF, NOT_YET, READY, READY) == ({"changed": True}, ["inspect"] * 3 + ["confirm"])


def test_a_call_that_the_change_cuts_off_confirms_nothing(trial):
    result, asked = trial(CUT_OFF, CUT_OFF, ROLLED_BACK)
    assert asked == ["inspect"] * 3
    assert "the controller could not reach the host" in result["msg"]


def test_a_host_that_answered_only_over_an_old_connection_fails(trial):
    result, _ = trial(READY, CUT_OFF, ROLLED_BACK)
    assert "the controller could not reach the host" in result["msg"]
