"""What a person is told of a run: a line for each stage, each warning and failure once, and a closing summary."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from cephrack.findings import some_of

State = Literal["ok", "changed", "failed"]

CLUSTER, CONTROLLER = "the cluster", "the controller"
_MESSAGE_LINES, _STDERR_LINES = 12, 3
_AFTER_A_CHANGE = {
    "site": "playbooks/acceptance.yml says whether the rack passes, and playbooks/audit.yml finds drift.",
    "upgrade": "playbooks/audit.yml confirms that the cluster is as planned.",
    "adopt": "site.yml sets the options that the cephadm engine adds, and playbooks/audit.yml then finds no drift.",
}


def cause(result: Mapping[str, Any]) -> str:
    """Of a failed task. Commands keep theirs on standard error, and loops in their items."""
    if "censored" in result:
        return "Its output is hidden by no_log."
    if items := [one for one in result.get("results", ()) if isinstance(one, Mapping) and _has_failed(one)]:
        lines = "\n".join(dict.fromkeys(map(cause, items))).splitlines()
    else:
        lines = str(result.get("msg") or "It failed without a message.").strip().splitlines()
        lines += str(result.get("stderr") or result.get("module_stderr") or "").strip().splitlines()[-_STDERR_LINES:]
    if (hidden := len(lines) - _MESSAGE_LINES) > 1:
        # A remedy comes last.
        lines[_MESSAGE_LINES // 2 : -_MESSAGE_LINES // 2] = [f"({hidden} more lines are in the log)"]
    return "\n".join(lines)


def _has_failed(result: Mapping[str, Any]) -> bool:
    return bool(result.get("failed") or result.get("unreachable"))


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"\n  {line}" for line in lines)


class Narration:
    def __init__(self, say: Callable[[str, State | None], None], warn: Callable[[str], None]) -> None:
        self._say, self._warn = say, warn
        self._stage, self._started = "", 0.0
        self._state: State | None = None
        self._changes: dict[str, set[str]] = {}
        self._failures: dict[tuple[str, str], set[str]] = {}
        self._warnings: dict[str, set[str]] = {}
        self._summaries: list[str] = []

    def begin_stage(self, name: str) -> None:
        self._end_stage()
        self._stage, self._started, self._state = name, time.monotonic(), None

    def succeeded(self, task: str, host: str, changed: bool) -> None:
        if changed:
            self._changes.setdefault(task, set()).add(host)
        if self._state in (None, "ok"):
            self._state = "changed" if changed else "ok"

    def failed(self, task: str, host: str, why: str) -> None:
        self._failures.setdefault((task, why), set()).add(host)
        self._state = "failed"

    def warned(self, text: str) -> None:
        """A module begins a warning with the name of its host."""
        if found := re.fullmatch(r"(?s)([\w.-]+): (.*)", text):
            self._warnings.setdefault(found[2], set()).add(found[1])
        else:
            self._warn(text)

    def summarise(self, text: str) -> None:
        self._summaries.append(text)

    def end_task(self) -> None:
        for text, hosts in self._warnings.items():
            self._warn(f"{some_of(sorted(hosts))}: {text}")
        self._warnings.clear()
        for (task, why), hosts in self._failures.items():
            where = "" if hosts == {CLUSTER} else f" on {some_of(sorted(hosts))}"
            self._say(f"Failed{where}: {task}{_indented(why.splitlines())}", "failed")
        self._failures.clear()

    def _end_stage(self) -> None:
        """A stage whose tasks were all skipped gets no line."""
        self.end_task()
        if self._state:
            minutes, seconds = divmod(round(time.monotonic() - self._started), 60)
            self._say(f"{self._state:<8}{minutes:>3}:{seconds:02}  {self._stage}", self._state)

    def conclude(self, playbook: str, check_mode: bool, failed: bool) -> None:
        self._end_stage()
        by_hosts: dict[str, list[str]] = {}
        for task, hosts in self._changes.items():
            by_hosts.setdefault(some_of(sorted(hosts)), []).append(task)
        verb = "Would change" if check_mode else "Changed"
        nothing = "Nothing would change." if check_mode else "Nothing changed."
        lists = [f"{verb} on {hosts}:{_indented(tasks)}" for hosts, tasks in by_hosts.items()]
        if failed:
            # The cause stays on the last screen.
            self._say(f"Tasks that finished with a change: {len(self._changes)}.", None)
        else:
            self._say("\n".join(["", *(lists or [nothing])]), None)
        for text in self._summaries:
            self._say(text, None)
        advice = "run the same command without --check." if check_mode else _AFTER_A_CHANGE.get(playbook)
        if advice and self._changes and not failed:
            self._say(f"Next: {advice}", None)
