#!/usr/bin/python
"""Note which of this host's daemons are to restart, list them, or restart some of them now."""

from __future__ import annotations

from typing import Any

from ansible.module_utils.rack import boot, pending, runtime
from ansible.module_utils.rack.converge import Change, Work, converge

_NAMES = {"type": "list", "elements": "str", "default": []}
ARGUMENTS = {
    # Kinds such as osd, daemons such as osd.3, or all.
    "request": _NAMES,
    "reboot": {"type": "str", "default": "never", "choices": ["never", "needed", "always"]},
    "now": _NAMES,
}


def compare(params: dict[str, Any], check_mode: bool) -> Work:
    if names := params["now"]:
        return Work([Change(", ".join(names), "running", "restarted", lambda: runtime.here().restart(names))])
    running, waiting = pending.runs(), pending.read()
    asked = [
        one for one in running if {one, one.partition(".")[0], "all"} & set(params["request"]) and one not in waiting
    ]
    work = Work(
        [Change(", ".join(asked), None, "to restart", lambda: pending.mark(asked, "a request"))] if asked else []
    )
    if params["reboot"] == "always" and not pending.owes_reboot():
        work.changes.append(Change("the host", None, "to reboot", pending.mark_reboot))
    is_due = params["reboot"] == "always" or pending.owes_reboot() or bool(boot.awaiting_reboot())
    reboot = is_due and params["reboot"] != "never"
    work.result = {"daemons": sorted(running if reboot else {*asked, *waiting}), "reboot": reboot}
    return work


if __name__ == "__main__":
    converge(ARGUMENTS, compare)
