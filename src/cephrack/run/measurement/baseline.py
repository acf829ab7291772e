"""The controller's side of baseline.yml: each host's part of each test, and the result."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from cephrack import libraries, report
from cephrack.errors import CephrackError
from cephrack.inventory.measuring import DriveTest, NetworkTest
from cephrack.measure import files, laggards, tools
from cephrack.measure.model import TESTS, Baseline, Host, Reading, now
from cephrack.measure.request import Request
from cephrack.measure.steps import FIO
from cephrack.measure.wording import duration
from cephrack.run import store

if TYPE_CHECKING:
    from plugins.module_utils.rack import inputs

# By the key of the datasheet's figure: the pattern, and the jobs and the depth for each drive.
# Writes go first, since a drive answers reads of blank flash too quickly.
_DRIVE_TESTS = {
    "write_mb_s": (["--rw=write", "--bs=4M"], DriveTest(jobs=1, depth=4)),
    "write_iops": (["--rw=randwrite", "--bs=4k"], DriveTest(jobs=4, depth=32)),
    "read_mb_s": (["--rw=read", "--bs=4M"], DriveTest(jobs=1, depth=4)),
    "read_iops": (["--rw=randread", "--bs=4k"], DriveTest(jobs=4, depth=32)),
}
_GBIT_A_STREAM = 25
_MOST_STREAMS = 16
_NETWORKS: tuple[Literal["public", "cluster"], ...] = ("public", "cluster")


def _request() -> Request:
    return Request.model_validate(store.load("cluster", "measuring"))


def begin(say: Callable[[str], None]) -> list[dict[str, Any]]:
    """The tests in order. Each host's arguments for each are saved, so that no host is given them all."""
    libraries.require("A baseline", *libraries.CHARTS)
    request, tests = _request(), list[dict[str, Any]]()
    hosts, seconds, method = request.rack.hosts, request.baseline_s, request.baseline_method
    if request.label and (request.directory / request.label / files.NAME).exists():
        say(f"{request.directory / request.label} exists already. For a new result, choose another cephrack_label.")
        return []
    own: dict[str, dict[str, inputs.BaselineTest]] = {name: {} for name in hosts}

    def add(name: str, arguments: dict[str, inputs.BaselineTest], seconds: float = 0) -> None:
        for host, one in arguments.items():
            own[host][name] = one
        tests.extend([{"name": name, "seconds": seconds}] if arguments else [])

    if "cpu" in request.baseline_parts:
        add("CPU", {name: {"step": "cpu", "seconds": seconds} for name in hosts}, seconds)
    for title, key, roles, test in _drive_tests(request):
        length = (method and method.seconds) or seconds
        load = [*_DRIVE_TESTS[key][0], f"--iodepth={test.depth}", f"--numjobs={test.jobs}", f"--runtime={length}"]
        command = ["--output-format=json", *FIO, "--ioengine=libaio", "--group_reporting", "--time_based", *load]
        writes = key.startswith("write")
        common: inputs.BaselineTest = {"step": "drives", "options": command, "writes": writes, "seconds": length}
        drives = {name: [one.id for one in host.drives.values() if one.role in roles] for name, host in hosts.items()}
        most = max(map(len, drives.values()), default=0)
        add(
            title,
            {name: {**common, "drives": ids} for name, ids in drives.items() if ids},
            length * (most + (most > 1)),
        )
    wires = method.network if method else NetworkTest()
    seconds = wires.seconds or seconds
    for name, paths in _rounds(request):
        network = name.split()[0]
        serving: dict[str, inputs.BaselineTest] = {}
        sending: dict[str, inputs.BaselineTest] = {}
        for host, peer in paths.items():
            near, far = hosts[host].links[network], hosts[peer].links[network]
            streams = min(math.ceil(min(near.gbit or 1, far.gbit or 1) / _GBIT_A_STREAM), _MOST_STREAMS)
            common = {"address": far.address, "streams": wires.streams or streams}
            serving[peer] = {"step": "serve", "seconds": 600 + seconds * len(hosts), **common}
            sending[host] = {"step": "send", "seconds": seconds, "source": near.address, **common}
        add(f"{name}: listen", serving)
        add(name, sending, seconds)
        add(f"{name}: stop", {peer: {"step": "stop"} for peer in serving})
    for host, arguments in own.items():
        store.save("tests", host, arguments)
    store.save("cluster", "started", now())
    say(f"The tests take about {duration(sum(test['seconds'] for test in tests))}.")
    return tests


def _drive_tests(request: Request) -> Iterator[tuple[str, str, tuple[str, ...], DriveTest]]:
    """Each with its title, the key of its figure and the roles of its drives. A paper has a method for each role."""
    method = request.baseline_method
    for key, (_, own) in _DRIVE_TESTS.items() if "drives" in request.baseline_parts else ():
        if key.startswith("write") and not request.baseline_writes:
            continue
        if not method:
            yield TESTS[key], key, ("data", "db"), own
        for role in ("data", "db") if method else ():
            yield f"{TESTS[key]} on {role} drives", key, (role,), getattr(method, role).get(key, own)


def _rounds(request: Request) -> Iterator[tuple[str, dict[str, str]]]:
    """Each host sends to its next neighbour, and then to the one after: two paths out and two in, in any rack."""
    is_mesh = request.baseline_method and request.baseline_method.network.mesh
    for network in _NETWORKS if "network" in request.baseline_parts else ():
        # Hosts with links of one speed are neighbours, so that a fast link is tried against another.
        speeds = {
            name: host.links[network].gbit or 0 for name, host in request.rack.hosts.items() if network in host.links
        }
        ring = sorted(speeds, key=speeds.__getitem__)
        for step in range(1, len(ring) if is_mesh else min(len(ring), 3)):
            yield f"{network} network {step}", {name: ring[(at + step) % len(ring)] for at, name in enumerate(ring)}


def _drive_readings(name: str, host: Host, key: str, rows: list[dict[str, Any]]) -> Iterator[Reading]:
    is_small, roles = key.endswith("iops"), {drive.id: drive.role for drive in host.drives.values()}
    common: dict[str, Any] = {"host": name, "test": TESTS[key], "unit": "IOPS" if is_small else "B/s"}
    together: dict[str, list[Reading]] = {}
    for row in rows:
        reading = Reading(**common, part=roles[row["drive"]], subject=row["drive"], skipped=row.get("skipped"))
        reading.failed, rated = row.get("error"), getattr(host.rated.get(reading.part), key, None)
        reading.rated = rated and rated * (1 if is_small else 1e6)
        if "output" in row:
            try:
                iops = sum(flow.iops for flow in tools.fio(row["output"]).flows.values())
                reading.value = iops * (1 if is_small else 4 * 2**20)
            except CephrackError as error:
                reading.failed = str(error)
        if row["together"]:
            together.setdefault(reading.part, []).append(reading)
        else:
            yield reading
    for parts in together.values():
        failed = next((one.failed for one in parts if one.failed), None)
        total = {"value": None if failed else sum(one.value or 0 for one in parts), "failed": failed}
        yield parts[0].model_copy(
            update={"subject": "", "rated": sum(one.rated or 0 for one in parts) or None, **total}
        )


def _link_readings(request: Request, answers: dict[str, dict[str, Any]]) -> Iterator[Reading]:
    for name, paths in _rounds(request):
        network = next(one for one in _NETWORKS if name.startswith(one))
        for host, peer in paths.items():
            speeds = [request.rack.hosts[end].links[network].gbit or 0 for end in (host, peer)]
            reading = Reading(host=host, part=network, test="iperf3", subject=peer, unit="b/s", rated=min(speeds) * 1e9)
            try:
                reading.value = sum(map(tools.iperf3, answers[host][name]))
            except CephrackError as error:
                reading.failed = str(error)
            yield reading


def conclude(say: Callable[[str], None]) -> None:
    request = _request()
    answers = {name: store.load("answers", name) or {} for name in request.rack.hosts}
    readings = list(_link_readings(request, answers))
    for name, host in request.rack.hosts.items():
        for threads, value in zip(("one thread", "all threads"), answers[name].get("CPU", ()), strict=False):
            readings.append(Reading(host=name, part="cpu", test=f"zlib on {threads}", value=value, unit="B/s"))
        for title, key, _, _ in _drive_tests(request):
            readings += _drive_readings(name, host, key, answers[name].get(title, []))
    folder = request.directory / request.label if request.label else files.new_folder(request.directory, "baseline")
    times = {"started": store.load("cluster", "started"), "finished": now()}
    result = Baseline(label=folder.name, rack=request.rack, seconds=request.baseline_s, readings=readings, **times)
    if method := request.baseline_method:
        result.method, result.seconds = "published", method.seconds or result.seconds
    result.notes = list(
        dict.fromkeys(f"Drive {one.subject} of {one.host} was {one.skipped}." for one in readings if one.skipped)
    )
    files.save(folder, result)
    # An acceptance run says what lags by its own criteria.
    lagging = [] if store.load("cluster", "is_judged") else laggards.brief(laggards.find(result))
    say("\n".join([*result.notes, *lagging, f"Report: {report.write_beside(folder, result)}"]))
