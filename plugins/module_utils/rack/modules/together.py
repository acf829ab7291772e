"""Several modules in check mode, in one process. Starting each would cost more than its work."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from ..core import system
from ..core.converge import Work
from . import (
    cephrack_auth,
    cephrack_balancer,
    cephrack_ceph_conf,
    cephrack_containers,
    cephrack_crush,
    cephrack_drive_queues,
    cephrack_filesystems,
    cephrack_firewall,
    cephrack_gate,
    cephrack_network,
    cephrack_options,
    cephrack_orchestrator,
    cephrack_os_tuning,
    cephrack_pools,
    cephrack_s3,
    cephrack_verify_cluster,
    cephrack_verify_options,
)

MODULES: dict[str, ModuleType] = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        cephrack_auth,
        cephrack_balancer,
        cephrack_ceph_conf,
        cephrack_containers,
        cephrack_crush,
        cephrack_drive_queues,
        cephrack_filesystems,
        cephrack_firewall,
        cephrack_gate,
        cephrack_network,
        cephrack_options,
        cephrack_orchestrator,
        cephrack_os_tuning,
        cephrack_pools,
        cephrack_s3,
        cephrack_verify_cluster,
        cephrack_verify_options,
    )
}


def compare(params: dict[str, Any], check_mode: bool) -> Work:
    """`params` has each module's by its name, under `checks`. One that fails does not keep the others from running."""
    work = Work(result={"readings": {}})
    for name, own in params["checks"].items():
        if own is None:
            continue
        try:
            found = MODULES[name].compare(own, True)
        except (system.HostError, OSError) as error:
            work.result["readings"][name] = {"failed": True, "msg": system.redact(str(error))}
        else:
            work.result["readings"][name] = {**found.result, "drift": found.differences()}
            work.warnings += found.warnings
    return work
