"""The module cephrack_network."""

from __future__ import annotations

from typing import TypedDict

from ..core.converge import Work
from ..inputs import Interface
from ..network import interfaces

_NAMES = {"type": "list", "elements": "str", "default": []}
_INTERFACE = {
    "name": {"type": "str", "required": True},
    "members": _NAMES,
    "bond_options": {"type": "dict", "default": {}},
    "link": {"type": "str"},
    "vlan": {"type": "int"},
    "mtu": {"type": "int"},
    "addresses": _NAMES,
    "gateway": {"type": "str"},
    "dns": _NAMES,
}
ARGUMENTS = {
    "interfaces": {"type": "list", "elements": "dict", "required": True, "options": _INTERFACE},
    "backend": {"type": "str", "default": "auto", "choices": ["auto", "networkd", "netplan", "networkmanager"]},
    "rollback_seconds": {"type": "int", "default": 120},
    "disturb": {"type": "bool", "default": False},
    "inspect": {"type": "bool", "default": False},
    "confirm": {"type": "bool", "default": False},
}


class Params(TypedDict):
    interfaces: list[Interface]
    backend: str
    rollback_seconds: int
    disturb: bool
    inspect: bool
    confirm: bool


def compare(params: Params, check_mode: bool) -> Work:
    if params["inspect"] or params["confirm"]:
        return Work(result={"waiting_for": interfaces.confirm(params["interfaces"], only_inspect=params["inspect"])})
    return interfaces.compare(params["interfaces"], params["backend"], params["rollback_seconds"], params["disturb"])
