# ruff: noqa: E402
DOCUMENTATION = """
name: cephrack_brief
type: stdout
short_description: Show stages, failures and a summary, and log the rest
description:
  - Prints a line for each play, each warning and failure once for the hosts that share it, and a closing summary.
  - Ansible's usual output goes to a file in C(logs) of cephrack's cache. With C(-v) it goes to the screen instead.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [ansible.builtin.default_callback, ansible.builtin.result_format_callback]
requirements:
  - The Python package cephrack, in the collection's version
"""

EXAMPLES = """
# In ansible.cfg:
#   [defaults]
#   stdout_callback = cephrack.ceph.cephrack_brief
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible import constants, context
from ansible.plugins.callback.default import CallbackModule as Usual
from ansible.utils.display import Display

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.run import log, narration

_COLOURS = {"ok": constants.COLOR_OK, "changed": constants.COLOR_CHANGED, "failed": constants.COLOR_ERROR, None: None}


class _Diverted:
    """Ansible's display, with what the usual callback prints going to the log. Warnings still reach the screen."""

    def __getattr__(self, name: str) -> Any:
        return getattr(Display(), name)

    def display(self, msg: str, screen_only: bool = False, **options: Any) -> None:
        if not screen_only:
            Display().display(msg, **options | {"log_only": log.write(msg)})

    def banner(self, msg: str, **options: Any) -> None:
        self.display(f"\n{msg}")


def _say(text: str, state: "narration.State | None") -> None:
    Display().display(text, color=_COLOURS[state])


def _name(result: Any) -> str:
    return str(result.task.name or result.task.action)


def _host(result: Any) -> str:
    if result.task.action.endswith("cephrack_export"):
        return narration.CONTROLLER
    return narration.CLUSTER if result.task.run_once else str(result.host.name)


class CallbackModule(Usual):
    CALLBACK_NAME = "cephrack_brief"

    _story: "narration.Narration | None" = None

    def v2_playbook_on_start(self, playbook: Any) -> None:
        if not Display().verbosity and not package.problem():
            try:
                self._log = log.begin()
            except OSError as error:
                Display().warning(f"Ansible's usual output is shown, because no log can be written: {error}")
            else:
                self._playbook, self._display = Path(playbook._file_name).stem, _Diverted()
                self._story = narration.Narration(_say, Display().warning)
        super().v2_playbook_on_start(playbook)

    def v2_playbook_on_play_start(self, play: Any) -> None:
        super().v2_playbook_on_play_start(play)
        if self._story:
            self._story.begin_stage(play.get_name())

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        super().v2_playbook_on_task_start(task, is_conditional)
        if self._story:
            self._story.end_task()

    def v2_runner_on_ok(self, result: Any) -> None:
        if self._story:
            self._story.succeeded(_name(result), _host(result), bool(result.result.get("changed")))
            if result.task.action.rpartition(".")[2] == "debug":
                self._pass_on(self._story, result)
        super().v2_runner_on_ok(result)

    def _pass_on(self, story: "narration.Narration", result: Any) -> None:
        for one in result.result.get("results", [result.result]):
            if one.get("skipped"):
                continue
            shown = {key: value for key, value in one.items() if key in ("censored", result.task.args.get("var"))}
            text = str(one["msg"]) if "msg" in one else self._dump_results(shown).strip()
            if _name(result) == "Summary":
                story.summarise(text)
            else:
                Display().display(text if result.task.run_once else f"{result.host.name}: {text}")

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        if self._story and not ignore_errors:
            self._story.failed(_name(result), _host(result), narration.cause(result.result))
        super().v2_runner_on_failed(result, ignore_errors)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        if self._story and not result.task.ignore_unreachable:
            self._story.failed(_name(result), _host(result), narration.cause(result.result))
        super().v2_runner_on_unreachable(result)

    def _handle_warnings(self, result: dict[str, Any]) -> None:
        if self._story:
            for text in map(str, result.pop("warnings", None) or ()):
                log.write(f"[WARNING]: {text}")
                self._story.warned(text)
        super()._handle_warnings(result)

    def _handle_exception(self, result: dict[str, Any], use_stderr: bool = False) -> None:
        """Ansible would repeat the message, with an excerpt of the task's file."""
        if self._story:
            result.pop("exception", None)
        super()._handle_exception(result, use_stderr)

    def v2_on_file_diff(self, result: Any) -> None:
        super().v2_on_file_diff(result)
        for one in result.result.get("results", [result.result]) if self._story else ():
            if isinstance(one, Mapping) and one.get("changed") and (diff := self._get_diff(one.get("diff") or [])):
                Display().display(f"On {_host(result)}: {_name(result)}\n{diff.rstrip()}")

    def v2_playbook_on_stats(self, stats: Any) -> None:
        super().v2_playbook_on_stats(stats)
        if self._story:
            failed = any(stats.failures.values()) or any(stats.dark.values())
            self._story.conclude(self._playbook, bool(context.CLIARGS.get("check")), failed)
            Display().display(f"Log: {self._log}")
