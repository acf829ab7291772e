"""The module cephrack_auth."""

from __future__ import annotations

from typing import TypedDict

from ..cluster.connection import Cluster
from ..core.converge import Work
from ..inputs import ClientKey
from ..services import keys

ARGUMENTS = {
    "keys": {
        "type": "list",
        "elements": "dict",
        "required": True,
        "no_log": False,
        "options": {
            "name": {"type": "str", "required": True},
            "caps": {"type": "dict", "required": True},
            "secret": {"type": "str", "no_log": True},
        },
    },
    "confirm": {"type": "bool", "default": False},
}


class Params(TypedDict):
    keys: list[ClientKey]
    confirm: bool


def compare(params: Params, check_mode: bool) -> Work:
    return Work(keys.difference(Cluster.unless_absent(check_mode), params["keys"], params["confirm"]))
