"""The module cephrack_balancer."""

from __future__ import annotations

from typing import TypedDict

from ..core.converge import Work
from ..inputs import Balancer
from ..services import balancer

ARGUMENTS = {
    "balancer": {
        "type": "dict",
        "default": {},
        "options": {
            "address": {"type": "str"},
            "port": {"type": "int", "default": 443},
            "gateways": {"type": "dict", "default": {}},
            "tls": {"type": "bool", "default": False},
            "interface": {"type": "str"},
            "source": {"type": "str"},
            "peers": {"type": "list", "elements": "str", "default": []},
            "router_id": {"type": "int", "default": 51},
        },
    },
    "certificate": {"type": "str", "no_log": True},
    "digest": {"type": "str"},
}


class Params(TypedDict):
    balancer: Balancer
    certificate: str | None
    digest: str | None


def compare(params: Params, check_mode: bool) -> Work:
    if not params["balancer"]["address"]:
        return Work(balancer.removal())
    return Work(balancer.difference(params["balancer"], params["certificate"], params["digest"]))
