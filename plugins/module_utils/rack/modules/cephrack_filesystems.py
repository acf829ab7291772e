"""The module cephrack_filesystems."""

from __future__ import annotations

from typing import TypedDict

from ..cluster.connection import Cluster
from ..core.converge import Work
from ..inputs import FileSystem
from ..services import filesystems

ARGUMENTS = {
    "filesystems": {
        "type": "list",
        "elements": "dict",
        "required": True,
        "options": {
            "name": {"type": "str", "required": True},
            "metadata_pool": {"type": "str", "required": True},
            "data_pools": {"type": "list", "elements": "str", "required": True},
            "active": {"type": "int"},
            "standby_replay": {"type": "bool"},
            "subvolume_groups": {"type": "list", "elements": "str", "default": []},
        },
    },
    "served": {"type": "bool", "default": True},
    "timeout": {"type": "int", "default": 600},
}


class Params(TypedDict):
    filesystems: list[FileSystem]
    served: bool
    timeout: int


def compare(params: Params, check_mode: bool) -> Work:
    cluster, wanted = Cluster.unless_absent(check_mode), params["filesystems"]
    changes = [change for one in wanted for change in filesystems.difference(cluster, one)]
    for one in wanted if params["served"] else ():
        changes += filesystems.group_changes(cluster, one, params["timeout"], waits=not check_mode)
    return Work(changes)
