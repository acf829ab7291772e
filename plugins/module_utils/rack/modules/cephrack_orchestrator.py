"""The module cephrack_orchestrator."""

from __future__ import annotations

from functools import partial
from typing import TypedDict

from ..cluster import orchestrator, service_specs
from ..cluster.connection import Cluster
from ..core.converge import Change, Work
from ..daemons import hung_managers
from ..inputs import Service

_SERVICE = {
    "kind": {"type": "str", "required": True, "choices": ["mon", "mgr", "crash", "mds", "rgw"]},
    "hosts": {"type": "dict", "default": {}},
    "cpus": {"type": "float"},
    "port": {"type": "int"},
    "usual_filesystem": {"type": "bool", "default": True},
}
ARGUMENTS = {
    "step": {"type": "str", "required": True, "choices": ["access", "services"]},
    "user": {"type": "str", "default": "root"},
    "networks": {"type": "dict", "default": {}},
    "hosts": {"type": "dict", "default": {}},
    "services": {"type": "list", "elements": "dict", "default": [], "options": _SERVICE},
    "timeout": {"type": "int", "default": 900},
}


class Params(TypedDict):
    step: str
    user: str
    networks: dict[str, str]
    hosts: dict[str, str]
    services: list[Service]
    timeout: int


def compare(params: Params, check_mode: bool) -> Work:
    cluster, wanted = Cluster.unless_absent(check_mode), params["services"]
    if not cluster:
        changes = [Change(f"service {one['kind']}", None, ", ".join(one["hosts"]), lambda: None) for one in wanted]
        return Work(changes, result={"user": params["user"], "public_key": ""})
    if params["step"] == "services":
        wait = partial(service_specs.await_daemons, cluster, wanted, params["timeout"])
        changes = orchestrator.host_changes(cluster, params["hosts"])
        changes += service_specs.service_changes(cluster, wanted, params["timeout"])
        if not changes and not check_mode:
            wait()
        return Work(changes, finish=wait)
    work = Work(hung_managers.restarts() + orchestrator.access_changes(cluster, params["user"], params["networks"]))
    work.finish = lambda: work.result.update(
        user=orchestrator.ssh_user(cluster), public_key=orchestrator.public_key(cluster)
    )
    work.finish()
    return work
