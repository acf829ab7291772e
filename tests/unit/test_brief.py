"""The brief output, from a real ansible-playbook. No task leaves the controller."""

import re
from pathlib import Path

import pytest
import yaml
from support.sites import call

from cephrack.errors import CephrackError
from cephrack.run import log, narration, store
from cephrack.run.ceph_ansible import nested
from cephrack.sites import configuration

CHANGE = {"name": "Turn a knob", "set_fact": {"a": 1}, "changed_when": "inventory_hostname != 'c'"}
WRITE = """
from ansible.plugins.action import ActionBase
class ActionModule(ActionBase):
    def run(self, task_vars):
        return {"changed": True, "diff": {"before": "", "after": "line\\n"}}
"""
WARN = """
from ansible.plugins.action import ActionBase
class ActionModule(ActionBase):
    def run(self, task_vars):
        return {"warnings": [task_vars["inventory_hostname"] + ": A reboot is needed.", "Of no host."]}
"""
SUMMARY = {"name": "Summary", "debug": {"msg": "HEALTH_OK"}, "run_once": True}


@pytest.fixture
def play(tmp_path):
    def play(stages, *arguments, **environment):
        plays = [
            {"name": name, "hosts": "all", "gather_facts": False, "tasks": tasks} for name, tasks in stages.items()
        ]
        (tmp_path / "site.yml").write_text(yaml.safe_dump(plays))
        (tmp_path / "ansible.cfg").write_text(configuration.new())
        (tmp_path / "inventory").write_text("a\nb\nc\n")
        environment = {"CEPHRACK_CACHE": str(tmp_path / "cache"), **environment}
        return call(tmp_path, "ansible-playbook", "site.yml", *arguments, **environment)

    return play


def test_a_run_is_its_stages_and_a_summary_and_the_rest_is_in_a_private_log(play):
    ignored = {"fail": {"msg": "Harmless"}, "ignore_errors": True}
    own = {"debug": {"var": "a"}, "when": "inventory_hostname == 'b'"}
    *lines, last = play(
        {"One": [CHANGE, SUMMARY], "Idle": [CHANGE | {"when": False}], "Two": [ignored, own]}
    ).stdout.splitlines()
    assert [re.sub(r" +\d:\d\d ", "", line) for line in lines[:-1]] == [
        "changed One",
        "b: a: 1",
        "ok Two",
        "",
        "Changed on a, b:",
        "  Turn a knob",
        "HEALTH_OK",
    ]
    assert lines[-1].startswith("Next: playbooks/acceptance.yml")
    file = Path(last.removeprefix("Log: "))
    assert [one for one in ("TASK [Turn a knob]", "Harmless", "changed=1") if one not in file.read_text()] == []
    assert file.stat().st_mode & 0o077 == 0


def test_a_failure_is_told_once_for_the_hosts_that_share_it_and_no_log_holds(play):
    failing = {"name": "Try", "fail": {"msg": "No drive.\nAdd one."}, "when": "inventory_hostname != 'c'"}
    hidden = {"name": "Hide", "fail": {"msg": "{{ 'se' ~ 'cret' }}"}, "no_log": True}
    played = play({"One": [{"debug": hidden["fail"], "no_log": True}, failing, hidden]})
    assert played.returncode == 2
    assert "Failed on a, b: Try\n  No drive.\n  Add one.\nFailed on c: Hide\n" in played.stdout
    assert played.stdout.count("No drive") == 1
    assert "secret" not in played.stdout + Path(played.stdout.split()[-1]).read_text()


def test_a_warning_is_told_once_for_the_hosts_that_share_it_and_logged_for_each(play, tmp_path):
    (tmp_path / "action_plugins").mkdir()
    (tmp_path / "action_plugins/warn.py").write_text(WARN)
    played = play({"One": [{"warn": None}]})
    told = re.findall(r"\[WARNING\]: (.*)", played.stdout)
    assert told == ["Of no host.", "a, b, c: A reboot is needed."]
    assert Path(played.stdout.split()[-1]).read_text().count("A reboot is needed") == 3


def test_check_mode_shows_the_diff_and_says_what_would_change(play, tmp_path):
    (tmp_path / "action_plugins").mkdir()
    (tmp_path / "action_plugins/write.py").write_text(WRITE)
    output = play({"One": [{"name": "Write", "write": None, "run_once": True}]}, "--check", "--diff").stdout
    assert re.search(r"(?s)Write\n.*\+line\n.*Would change on the cluster:\n  Write\nNext: .* without --check", output)


@pytest.mark.parametrize(
    ("arguments", "environment"),
    [(["-v"], {}), ([], {"ANSIBLE_STDOUT_CALLBACK": "default"}), ([], {"CEPHRACK_CACHE": "/dev/null/cache"})],
)
def test_the_usual_output_is_there_on_request_and_when_no_log_can_be_written(play, arguments, environment):
    output = play({"One": [CHANGE]}, *arguments, **environment).stdout
    assert ("PLAY RECAP" in output, "Log:" in output) == (True, False)


def test_a_long_cause_keeps_its_beginning_and_its_remedy():
    lines = narration.cause({"msg": "\n".join(map(str, range(100)))}).splitlines()
    assert (lines[0], lines[6], lines[-1], len(lines)) == ("0", "(88 more lines are in the log)", "99", 13)


def test_the_cause_of_a_loop_is_that_of_its_failed_items():
    items = [{"msg": "Fine"}, *[{"failed": True, "msg": "Exit 1", "stderr": "No space"}] * 2]
    assert narration.cause({"msg": "One or more items failed", "results": items}) == "Exit 1\nNo space"


def test_only_the_latest_logs_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("CEPHRACK_CACHE", str(tmp_path))
    monkeypatch.setenv(store.ENVIRONMENT, str(tmp_path))
    monkeypatch.setattr(log, "KEPT", 2)
    (tmp_path / "logs").mkdir()
    for name in ("2001.log", "2002.log"):
        (tmp_path / "logs" / name).touch()
    assert [log.begin(), tmp_path / "logs/2002.log"] == sorted((tmp_path / "logs").iterdir(), reverse=True)


def test_the_failure_of_ceph_ansible_is_named_without_the_lines_around_it():
    output = "failed: [a] early\nTASK [Late]\nfatal: [b]: FAILED!\n  msg: No space\nPLAY RECAP\nb : ok=1"
    with pytest.raises(CephrackError, match=r"stopped.\nfatal: \[b\]: FAILED!\n  msg: No space\nCorrect"):
        nested.run(["/bin/sh", "-c", 'echo "$0"; exit 2', output], {}, print)
