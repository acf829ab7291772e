"""One host against what its profile declares, and against what Ceph needs of any host."""

from collections import Counter

from cephrack.findings import some_of
from cephrack.inventory.settings import Selector
from cephrack.planning.model.context import DAEMON_ROLES, Node
from cephrack.planning.model.probes import Controller, Drive, Probe
from cephrack.planning.storage.selection import matches
from cephrack.quantities import GIB, counted, human

# The firmware and the kernel keep a few percent of the memory.
_MEMORY_SHARE = 0.92
_NUMA_MEMORY_SHARE = 0.8


def review(node: Node) -> None:
    assert node.probe
    if not node.has(*DAEMON_ROLES):
        return
    _system(node, node.probe)
    if node.has("osd"):
        _processors_and_memory(node, node.probe)
    if node.plan.osds and node.in_play:
        _declared_drives(node)
        _controllers(node)
        _numa(node, node.probe)


def drives_in_use(node: Node) -> tuple[list[Drive], list[Drive]]:
    """The data drives, and the DB and WAL drives."""
    data = {osd.data_device for osd in node.plan.osds}
    fast = {path for osd in node.plan.osds for path in (osd.db_device, osd.wal_device)} - data
    drives = node.probe.drives if node.probe else []
    return [one for one in drives if one.path in data], [one for one in drives if one.path in fast]


def narrow(controller: Controller | None) -> str | None:
    if controller and controller.lanes and controller.max_lanes and controller.lanes < controller.max_lanes:
        return f"{controller.lanes} of its {controller.max_lanes} PCIe lanes"
    return None


def _system(node: Node, probe: Probe) -> None:
    warn = node.findings.warning
    if probe.machine.swap_bytes:
        message = f"It has {human(probe.machine.swap_bytes)} of swap. A daemon that swaps stalls its clients"
        warn("swap", f"{message} for longer than one that restarts. Run swapoff -a, and take it out of /etc/fstab.")
    if not probe.name_resolves:
        warn(
            "name-resolution", "Its own name does not resolve, which delays Ceph's tools. Add it to DNS or /etc/hosts."
        )
    if probe.machine.clock_synchronised is False:
        message = "Its clock follows no time source, and monitors allow 50 ms between them."
        warn("clock-source", f"{message} Check `chronyc sources`, or give the time service a server that it reaches.")


def _differs(node: Node, text: str, remedy: str) -> None:
    message = f"{text} ({node.resolved.where('cephrack_hardware')}). {remedy}, or declare what the host has."
    node.findings.warning("hardware-differs", message)


def _processors_and_memory(node: Node, probe: Probe) -> None:
    declared = node.settings.cephrack_hardware
    if declared.memory_gib and probe.memory_bytes < declared.memory_gib * GIB * _MEMORY_SHARE:
        text = f"It has {human(probe.memory_bytes)} of memory, not {declared.memory_gib:g} GiB"
        _differs(node, text, "Look for a failed or unseated module")
    if declared.memory_modules and probe.machine.memory_modules not in (0, declared.memory_modules):
        text = f"It has {probe.machine.memory_modules} memory modules, not {declared.memory_modules}"
        _differs(node, text, "Fill every channel of each socket")
    if declared.cpu_cores and probe.cpu_cores < declared.cpu_cores:
        _differs(node, f"It has {probe.cpu_cores} cores, not {declared.cpu_cores}", "Check that the BIOS enables all")
    elif declared.cpu_threads and probe.cpu_threads < declared.cpu_threads:
        _differs(node, f"It has {probe.cpu_threads} CPU threads, not {declared.cpu_threads}", "Turn SMT on in the BIOS")


def _declared_drives(node: Node) -> None:
    hardware = node.settings.cephrack_hardware
    for kind, drives, declared in zip(
        ("data", "DB"), drives_in_use(node), (hardware.drives, hardware.db_drives), strict=True
    ):
        if declared.count and (count := len({one.parent or one.physical for one in drives})) != declared.count:
            found = f"It uses {counted(count, f'{kind} drive')}, not {declared.count}"
            _differs(node, found, "Look for a drive that is not listed")
        whole = [one for one in drives if not one.parent and sum(one.physical == two.physical for two in drives) == 1]
        for attribute in ("size", "transport", "rotational"):
            wanted = getattr(declared, attribute)
            selector = Selector.model_construct(None, **{attribute: wanted})
            # Behind a SAS controller a SATA drive shows as either, or as nothing.
            unlike = [one for one in whole if not matches(one, selector)] if wanted != "sata" else []
            if unlike:
                found = getattr(unlike[0], attribute)
                found, wanted = (human(found), human(wanted)) if attribute == "size" else (found, wanted)
                text = f"{some_of(one.path for one in unlike)}: {attribute} is {found or 'none'}, not {wanted}"
                _differs(node, text, "Check that these are the right drives")


def _controllers(node: Node) -> None:
    data, fast = drives_in_use(node)
    narrowed: dict[str, list[str]] = {}
    behind_raid: dict[str, list[str]] = {}
    for drive in (*data, *fast):
        if lanes := narrow(drive.controller):
            narrowed.setdefault(lanes, []).append(drive.path)
        # Intel's SATA controllers call themselves RAID, and pass the drives through.
        if drive.controller and drive.controller.raid and drive.controller.driver not in ("ahci", "vmd"):
            behind_raid.setdefault(drive.controller.driver, []).append(drive.path)
    for lanes, paths in narrowed.items():
        message = f"The controller of {some_of(paths)} runs on {lanes}, which limits its throughput."
        node.findings.warning("pcie-width", f"{message} Reseat it, or check the slot's bifurcation in the BIOS.")
    for driver, paths in behind_raid.items():
        message = f"A RAID controller ({driver}) stands in front of {some_of(paths)}, and may cache or slow its writes."
        node.findings.warning("raid-controller", f"{message} Put it in HBA mode, or pass the drives through.")


def _numa(node: Node, probe: Probe) -> None:
    memory = probe.machine.numa_memory
    if len(memory) < 2:
        return
    if min(memory.values()) < max(memory.values()) * _NUMA_MEMORY_SHARE:
        sizes = ", ".join(f"{human(size)} on node {number}" for number, size in sorted(memory.items()))
        node.findings.warning("numa-balance", f"Its memory is uneven: {sizes}. Fill each socket's channels alike.")
    for kind, used in zip(("data", "DB"), drives_in_use(node), strict=True):
        drives = [drive for drive in used if drive.transport == "nvme" and drive.numa_node is not None]
        load = Counter(dict.fromkeys(memory, 0))
        load.update({drive.physical: drive.numa_node or 0 for drive in drives}.values())
        if max(load.values()) - min(load.values()) > max(1, load.total() // 4):
            counts = ", ".join(f"{count} on node {number}" for number, count in sorted(load.items()))
            message = f"Its NVMe {kind} drives are uneven over the NUMA nodes: {counts}."
            advice = "Move drives to the other socket's bays, and do not pin OSDs."
            node.findings.warning("numa-balance", f"{message} {advice}")
