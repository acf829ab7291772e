"""Modules in check mode, and the stages of site.yml that their readings show to have nothing to do."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from cephrack.paths import COLLECTION, SHARE
from cephrack.run import store

Result = dict[str, Any]

_TOGETHER = SHARE / "plugins/module_utils/rack/modules"
_PREPARING = {f"cephrack_{name}" for name in ("network", "firewall", "os_tuning", "drive_queues")}


def read(checks: Mapping[str, Result], call: Callable[[str, Result], Result]) -> tuple[dict[str, Result], list[Any]]:
    """Each module's result, and the warnings. `call` runs a module in check mode."""
    wanted = {name: arguments for name, arguments in checks.items() if arguments}
    together = {name: arguments for name, arguments in wanted.items() if (_TOGETHER / f"{name}.py").is_file()}
    answer = call(f"{COLLECTION}.cephrack_compare", {"checks": together}) if together else {}
    readings = dict(answer.get("readings") or dict.fromkeys(together, answer))
    for name in wanted.keys() - together:
        readings[name] = call(f"{COLLECTION}.{name}" if name.startswith("cephrack_") else name, wanted[name])
    return {name: readings[name] for name in wanted}, answer.get("warnings", [])


def record(host: str, readings: Mapping[str, Result]) -> None:
    """A module that could not read counts as having work: in its own stage it reads again, and says what is wrong."""
    signs = ("failed", "drift", "missing_packages")
    store.save("compared", host, {name: any(map(one.get, signs)) for name, one in readings.items()})


def idle_stages(hosts: Collection[str]) -> list[str]:
    """What one stage changes can give a later one work, so after a stage with work none is idle."""
    found = [store.load("compared", host) for host in hosts]
    if not found or None in found:
        return []
    busy = {name for own in found for name, has_work in own.items() if has_work}
    if busy & _PREPARING:
        return []
    # --limit may leave out the monitor that would have compared the cluster.
    is_whole = any("cephrack_options" in own for own in found)
    return ["prepare", "deploy", *(["configure"] if is_whole and not busy else [])]
