"""The module cephrack_s3."""

from __future__ import annotations

from typing import TypedDict

from ..cluster.connection import Cluster
from ..core.converge import Change, Work
from ..inputs import S3User
from ..services import s3
from ..services.zone import Zone

ARGUMENTS = {
    "zone": {"type": "str", "default": "default"},
    "data_pool": {"type": "str", "default": "default.rgw.buckets.data"},
    "index_pool": {"type": "str", "default": "default.rgw.buckets.index"},
    "users": {
        "type": "list",
        "elements": "dict",
        "default": [],
        "options": {
            "name": {"type": "str", "required": True},
            "display_name": {"type": "str"},
            "quota_bytes": {"type": "int"},
            "access_key": {"type": "str", "no_log": True},
            "secret_key": {"type": "str", "no_log": True},
        },
    },
    "self_signed": {"type": "list", "elements": "str", "default": []},
    "confirm": {"type": "bool", "default": False},
}


class Params(TypedDict):
    zone: str
    data_pool: str
    index_pool: str
    users: list[S3User]
    self_signed: list[str]
    confirm: bool


def compare(params: Params, check_mode: bool) -> Work:
    cluster = Cluster.unless_absent(check_mode)
    zone, pools = Zone(cluster, params["zone"]) if cluster else None, (params["data_pool"], params["index_pool"])
    changes = zone.changes(*pools) if zone else [Change(f"zone {params['zone']}", None, ", ".join(pools), lambda: None)]
    changes += s3.user_changes(zone, params["users"], params["confirm"])
    return Work(changes + s3.certificate_changes(cluster, params["self_signed"]))
