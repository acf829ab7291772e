"""The module cephrack_verify_options."""

from __future__ import annotations

from typing import Any, TypedDict

from ..cluster import options
from ..core import system
from ..core.converge import Work, drift
from ..daemons import readback
from ..inputs import OwedRestart

ARGUMENTS = {
    "sections": {"type": "dict", "required": True},
    "at_start": {"type": "dict", "default": {}},
    "owed": {"type": "list", "elements": "dict", "default": []},
    "restarted": {"type": "bool", "default": False},
}
_PATIENCE_SECONDS = 90


class Params(TypedDict):
    sections: dict[str, dict[str, Any]]
    at_start: dict[str, list[str]]
    owed: list[OwedRestart]
    restarted: bool


def compare(params: Params, check_mode: bool) -> Work:
    sections = {who: options.as_text(values) for who, values in params["sections"].items()}
    readings = []

    def arrived() -> bool:
        readings.append(readback.read(sections, params["at_start"], params["owed"]))
        return not readings[-1].late

    system.wait_until(arrived, 0 if check_mode else _PATIENCE_SECONDS, interval=1)
    reading = readings[-1]
    reasons = {daemon: ", ".join(sorted(set(names))) for daemon, names in reading.awaiting.items()}
    waiting = [
        drift(daemon, f"a restart for {names}", "not restarted", "its start") for daemon, names in reasons.items()
    ]
    wrong = [
        f"{one['subject']} is {one['found']}, not {one['wanted']}, because {one['wins']} wins."
        for one in reading.shadowed
    ]
    wrong += [f"{one['subject']} is {one['found']}, not {one['wanted']}." for one in reading.late]
    if params["restarted"]:
        wrong += [f"{daemon} was restarted and has still not taken up {names}." for daemon, names in reasons.items()]
    if wrong and not check_mode:
        advice = ["cephrack removes no line that it did not write. Take it out, and run again."] * bool(
            reading.shadowed
        )
        raise system.HostError("\n".join(["These options are not live:", *wrong, *advice]))
    work = Work(
        reading.changes, drift=[*reading.shadowed, *reading.late, *waiting], result={"awaiting": sorted(reasons)}
    )
    if reasons:
        names = sorted({name for names in reading.awaiting.values() for name in names})
        work.warnings.append(f"A restart is pending for {', '.join(sorted(reasons))}, to apply {', '.join(names)}.")
    return work
