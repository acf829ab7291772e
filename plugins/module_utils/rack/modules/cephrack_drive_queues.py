"""The module cephrack_drive_queues."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from ..core.converge import Work
from ..host import tuned
from ..inputs import Queue
from ..storage import drives, queues

ARGUMENTS = {
    "drives": {
        "type": "list",
        "elements": "dict",
        "required": True,
        "options": {
            "drive": {"type": "str", "required": True},
            "readahead_kb": {"type": "int"},
            "scheduler": {"type": "str"},
            "volumes": {"type": "list", "elements": "str", "default": []},
        },
    }
}


class Params(TypedDict):
    drives: list[Queue]


def _distinct(values: Iterable[object]) -> str | None:
    return " ".join(sorted({str(value) for value in values if value is not None})) or None


def compare(params: Params, check_mode: bool) -> Work:
    ours = {
        "disk.readahead": _distinct(one["readahead_kb"] for one in params["drives"]),
        "disk.elevator": _distinct(one["scheduler"] for one in params["drives"]),
    }
    return tuned.ahead_of(lambda: queues.compare(drives.read(), params["drives"]), "queues", ours)
