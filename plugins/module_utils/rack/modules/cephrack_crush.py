"""The module cephrack_crush."""

from __future__ import annotations

from typing import TypedDict

from ..cluster import named_rules, tree
from ..cluster.connection import Cluster
from ..core.converge import Work
from ..inputs import CrushRule

ARGUMENTS = {
    "locations": {"type": "dict", "default": {}},
    "rules": {
        "type": "list",
        "elements": "dict",
        "default": [],
        "options": {
            "name": {"type": "str", "required": True},
            "root": {"type": "str", "default": "default"},
            "failure_domain": {"type": "str", "default": "host"},
            "device_class": {"type": "str"},
            "profile": {"type": "str"},
            "default": {"type": "bool", "default": False},
        },
    },
    "profiles": {"type": "dict", "default": {}},
    "confirm": {"type": "bool", "default": False},
    "prove": {"type": "bool", "default": True},
}


class Params(TypedDict):
    locations: dict[str, dict[str, str]]
    rules: list[CrushRule]
    profiles: dict[str, dict[str, str]]
    confirm: bool
    prove: bool


def compare(params: Params, check_mode: bool) -> Work:
    cluster = Cluster.unless_absent(check_mode)
    placing = tree.difference(cluster, params["locations"], params["confirm"], params["prove"] or not check_mode)
    profiles, rules = (
        named_rules.profile_changes(cluster, params["profiles"]),
        named_rules.difference(cluster, params["rules"]),
    )
    return Work([*placing.changes, *profiles, *rules.changes], [*placing.warnings, *rules.warnings], rules.drift)
