"""The module cephrack_os_tuning."""

from __future__ import annotations

from functools import partial
from typing import Any, TypedDict

from ..core.converge import Work
from ..host import boot, distribution, sysctl, tuned, tuning
from ..inputs import Tuning

_SETTINGS = {
    "transparent_hugepages": {"type": "str", "choices": ["always", "madvise", "never"]},
    "cpu_governor": {"type": "str"},
    "cpu_max_wake_latency_us": {"type": "int"},
    "tcmalloc_cache_bytes": {"type": "int"},
    "open_files": {"type": "int"},
    "encrypted_osds": {"type": "bool", "default": False},
    "boot_options": {"type": "list", "elements": "str", "default": []},
    "irqbalance": {"type": "bool"},
    "lldp": {"type": "bool", "default": False},
    "time_sync": {"type": "bool", "default": True},
}
ARGUMENTS = {
    "sysctl": {"type": "dict", "default": {}},
    "settings": {"type": "dict", "default": {}, "options": _SETTINGS},
}


class Params(TypedDict):
    sysctl: dict[str, Any]
    settings: Tuning


def compare(params: Params, check_mode: bool) -> Work:
    settings = params["settings"]
    ours = {"cpu.governor": settings["cpu_governor"], "vm.transparent_hugepages": settings["transparent_hugepages"]}
    return tuned.ahead_of(partial(_compare, params), "kernel", ours)


def _compare(params: Params) -> Work:
    work, settings = Work(distribution.needrestart_changes()), params["settings"]
    sysctl.compare(params["sysctl"], work)
    tuning.compare_sysfs(settings, work)
    tuning.compare_tcmalloc(settings["tcmalloc_cache_bytes"], work)
    tuning.compare_open_files(settings["open_files"], params["sysctl"].get("fs.nr_open"), work)
    tuning.compare_unlocking(settings["encrypted_osds"], work)
    tuning.compare_services(settings, work)
    boot.compare(settings["boot_options"], work)
    return work
