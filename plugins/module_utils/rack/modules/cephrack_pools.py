"""The module cephrack_pools."""

from __future__ import annotations

from typing import TypedDict

from ..cluster import pools, tree
from ..cluster.connection import Cluster
from ..core.converge import Work
from ..inputs import CrushRule, Pool

ARGUMENTS = {
    "pools": {
        "type": "list",
        "elements": "dict",
        "required": True,
        "options": {
            "name": {"type": "str", "required": True},
            "size": {"type": "int", "default": 3},
            "min_size": {"type": "int"},
            "pg_num": {"type": "int"},
            "erasure": {
                "type": "dict",
                "options": {
                    "k": {"type": "int"},
                    "m": {"type": "int"},
                    "chunks_per_domain": {"type": "int", "default": 1},
                },
            },
            "failure_domain": {"type": "str"},
            "device_class": {"type": "str"},
            "application": {"type": "str", "default": "rbd"},
            "implied": {"type": "list", "elements": "str", "default": []},
            "rule_name": {"type": "str"},
            "erasure_profile": {"type": "str"},
            "optimized": {"type": "bool", "default": False},
            "quota_bytes": {"type": "int"},
            "quota_objects": {"type": "int"},
            "properties": {"type": "dict", "default": {}},
            "data_pool": {"type": "str"},
        },
    },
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
    "confirm": {"type": "bool", "default": False},
    "prove": {"type": "bool", "default": True},
}


class Params(TypedDict):
    pools: list[Pool]
    locations: dict[str, dict[str, str]]
    rules: list[CrushRule]
    confirm: bool
    prove: bool


def compare(params: Params, check_mode: bool) -> Work:
    cluster, prove = Cluster.unless_absent(check_mode), params["prove"] or not check_mode
    if cluster and not check_mode and not params["prove"]:
        tree.await_new_osds(cluster)
    locations, rules = (params["locations"], params["rules"]) if check_mode else ({}, [])
    return Work(pools.difference(cluster, params["pools"], params["confirm"], prove, locations, rules))
