"""The module cephrack_options."""

from __future__ import annotations

from typing import Any, TypedDict

from ..cluster import options, orchestrator
from ..cluster.connection import Cluster
from ..core.converge import Work

ARGUMENTS = {
    "sections": {"type": "dict", "required": True},
    "secrets": {"type": "dict", "default": {}, "no_log": True},
    "at_start": {"type": "dict", "default": {}},
    "conf": {"type": "dict"},
    "unseen": {"type": "list", "elements": "str", "default": []},
}


class Params(TypedDict):
    sections: dict[str, dict[str, Any]]
    secrets: dict[str, dict[str, Any]]
    at_start: dict[str, list[str]]
    conf: dict[str, dict[str, Any]] | None
    unseen: list[str]


def compare(params: Params, check_mode: bool) -> Work:
    sections, secrets = params["sections"], params["secrets"]
    wanted = {
        who: options.as_text({**sections.get(who, {}), **secrets.get(who, {})}) for who in {**sections, **secrets}
    }
    cluster = Cluster.unless_absent(check_mode)
    work = options.difference(cluster, wanted, params["at_start"], params["unseen"])
    if cluster and params["conf"]:
        in_file = {who: options.as_text(values) for who, values in params["conf"].items()}
        work.changes += orchestrator.conf_changes(cluster, in_file)
    return work
