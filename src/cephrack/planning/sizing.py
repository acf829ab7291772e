"""Memory and cores for a host's daemons."""

from cephrack.options.rules import effective
from cephrack.options.schema import Schema
from cephrack.planning.context import Node
from cephrack.quantities import GIB, MIB, at_most, counted, human

# The rules of thumb in Dell's R740xd paper.
_SYSTEM_GIB, _OSD_MINIMUM_GIB, _OSD_RECOMMENDED_GIB, _DAEMON_GIB = 16, 2, 8, 1
_SYSTEM_CORES, _FLASH_OSD_CORES = 2, 2
# osd_memory_target is a goal and no limit, so a fifth is left spare.
_OSD_SHARE = 0.8
_SMALLEST_TARGET = 896 * MIB
# Coarse enough that the few MiB by which MemTotal moves between boots change nothing.
_TARGET_STEP = 64 * MIB


def plan_memory(node: Node, schema: Schema) -> None:
    plan, count = node.plan, len(node.plan.osds)
    daemons = sum(node.has(role) for role in ("mon", "mgr", "mds", "rgw"))
    base = _SYSTEM_GIB + daemons * _DAEMON_GIB
    plan.memory = {
        "minimum_gib": base + count * _OSD_MINIMUM_GIB,
        "recommended_gib": base + count * _OSD_RECOMMENDED_GIB,
    }
    keys = ((section, "osd_memory_target") for section in (f"osd/host:{plan.hostname}", "osd", "global"))
    explicit = next((node.options[key] for key in keys if key in node.options), None)
    plan.osd_memory_target = int(explicit.value or 0) if explicit else None
    _check_cores(node, count, daemons)
    if not count or not node.memory_bytes:
        return
    memory = node.memory_bytes
    plan.memory["installed_gib"] = round(memory / GIB, 1)
    budget = _budget(node, daemons)
    if explicit and (total := count * (plan.osd_memory_target or 0)) > budget:
        remedy = f"Lower it to {at_most(budget / count)}, or remove it."
        remedy = remedy if budget >= count * _SMALLEST_TARGET else "Add memory, or give the host fewer OSDs."
        message = (
            f"osd_memory_target in {explicit.origin} gives {counted(count, 'OSD')} {human(total)} in all, on a host "
            f"with {human(memory)}. {remedy}"
        )
        if total > memory:
            node.findings.error("memory-overcommitted", message)
        else:
            node.findings.warning("memory-tight", message)
    elif not explicit:
        plan.osd_memory_target = max(budget // count // _TARGET_STEP * _TARGET_STEP, _SMALLEST_TARGET)
        if budget < count * _SMALLEST_TARGET:
            node.findings.error(
                "memory-overcommitted",
                f"{count} OSDs need at least {human(count * _SMALLEST_TARGET)}, and {human(budget)} of the host's "
                f"{human(memory)} is left for them. Add memory, or lower {node.resolved.where('osds_per_device')}.",
            )
    if memory < plan.memory["minimum_gib"] * GIB:
        node.findings.warning(
            "memory-low",
            f"{human(memory)} of memory is below the {plan.memory['minimum_gib']} GiB that {counted(count, 'OSD')}, "
            "the other daemons and the system should have. Expect slow recovery.",
        )
    _check_caches(node, schema, count, budget)


def _budget(node: Node, daemons: int) -> int:
    settings, memory = node.settings, round((node.memory_bytes or 0) / GIB) * GIB
    if share := settings.hci_safety_factor if settings.is_hci else settings.non_hci_safety_factor:
        return int(memory * share)
    return max(int((memory - min(_SYSTEM_GIB * GIB, memory // 8) - daemons * _DAEMON_GIB * GIB) * _OSD_SHARE), 0)


def _check_caches(node: Node, schema: Schema, count: int, budget: int) -> None:
    for name in ("bluestore_cache_size", "bluestore_cache_size_ssd", "bluestore_cache_size_hdd"):
        option = node.options.get(("osd", name)) or node.options.get(("global", name))
        if option and (total := count * int(option.value or 0)) > budget:
            message = (
                f"{name} in {option.origin} gives the caches of {count} OSDs {human(total)} together, where the "
                f"host's {human(node.memory_bytes or 0)} leaves {human(budget)} for them"
            )
            if effective(node.options, schema, "osd", "bluestore_cache_autotune") == "false":
                node.findings.error("cache-overcommitted", f"{message}. Remove it, and use osd_memory_target.", name)
            else:
                node.findings.warning("cache-overcommitted", f"{message}, once cache autotuning is off. Remove it.")


def _check_cores(node: Node, count: int, daemons: int) -> None:
    hardware = node.settings.cephrack_hardware
    cores = node.probe.cpu_cores if node.probe else hardware.cpu_cores or (hardware.cpu_threads or 0) // 2
    wanted = _SYSTEM_CORES + daemons + count * (1 if hardware.drives.rotational else _FLASH_OSD_CORES)
    node.plan.memory["recommended_cores"] = wanted
    if count and cores and cores < wanted:
        message = f"{counted(count, 'OSD')} and the rest could use {wanted} cores, and it has {cores}."
        node.findings.note("cpu-low", message)
