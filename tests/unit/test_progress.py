import time
from types import SimpleNamespace

import pytest

from plugins.callback import cephrack_progress


@pytest.fixture
def callback(monkeypatch):
    monkeypatch.setattr(cephrack_progress, "_FIRST_SECONDS", 0.2)
    return cephrack_progress.CallbackModule()


def start(callback, name, action="cephrack_osds"):
    callback.v2_playbook_on_task_start(SimpleNamespace(action=action, get_name=lambda: name), False)


def test_only_the_task_that_takes_long_is_named_and_only_while_it_runs(callback, capsys):
    start(callback, "Quick")
    start(callback, "Slow")
    time.sleep(1)
    callback.v2_playbook_on_stats(None)
    time.sleep(0.1)
    said = capsys.readouterr()
    assert (said.out, {line.split()[-1] for line in said.err.splitlines()}) == ("", {"Slow"})
    time.sleep(1)
    assert capsys.readouterr().err == ""


def test_a_prompt_is_not_interrupted(callback, capsys):
    start(callback, "Ask", "ansible.builtin.pause")
    time.sleep(0.5)
    assert capsys.readouterr().err == ""
