"""The module cephrack_firewall."""

from __future__ import annotations

from ..core.converge import Work
from ..inputs import Firewall
from ..network import firewall

ARGUMENTS = {
    "ports": {"type": "list", "elements": "str", "required": True},
    "networks": {"type": "list", "elements": "str", "required": True},
}


def compare(params: Firewall, check_mode: bool) -> Work:
    work = Work()
    work.changes = firewall.difference(params["ports"], params["networks"], work.warnings)
    return work
