"""An audit's differences, from the plan and from what the modules would change, as a table and as JSON."""

import difflib
import io
import json
import time
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cephrack.errors import CephrackError
from cephrack.findings import Finding, some_of
from cephrack.planning.model.document import HostPlan
from cephrack.run import store

FORMAT = 1

CLUSTER = "(cluster)"
# Findings that say that the rack is not as the inventory has it, though a run would go on.
_DRIFT_CODES = ("needs-rebuild", "osd-unlisted", "layout-differs", "left-over", "not-encrypted")
# The variables behind a check's differences, the first that is set being named.
_VARIABLES = {
    "cephrack_drive_queues": ("cephrack_readahead_kb", "cephrack_workload", "cephrack_scheduler"),
    "cephrack_bios": ("cephrack_bios",),
    "cephrack_network": ("cephrack_interfaces",),
    "cephrack_pools": ("cephrack_pools",),
    "cephrack_crush": ("osd_crush_location", "crush_rules"),
    "cephrack_auth": ("cephrack_keys", "cephrack_consumers", "openstack_keys", "keys"),
    "cephrack_filesystems": ("cephrack_filesystems", "cephfs"),
    "cephrack_s3": ("cephrack_s3",),
    "cephrack_balancer": ("cephrack_s3",),
}
_BY_SUBJECT = {
    "transparent_hugepage": "disable_transparent_hugepage",
    "scaling_governor": "cephrack_cpu_governor",
    "pm_qos": "cephrack_cpu_max_wake_latency_us",
    "irqbalance": "cephrack_irqbalance",
    "/scheduler": "cephrack_scheduler",
    "boot options": "cephrack_boot_options",
}


@dataclass(frozen=True)
class Difference:
    host: str
    subject: str
    wanted: str
    found: str
    # The layer that asks for the wanted value, and what decides the one that was found.
    set_in: str | None
    wins: str | None


def unbuilt(host: HostPlan) -> list[dict[str, Any]]:
    """What site.yml would install, make or start on the host."""
    missing = [*(f"package {name}" for name in host.todo.install), *(key.path for key in host.keys)]
    missing += ["Ceph's image"] * host.todo.image
    missing += [f"{kind} daemon" for kind, verb in host.todo.daemons.items() if verb == "create" and kind != "osd"]
    missing += [f"OSD on {osd.data_device}" for osd in host.osds if osd.id is None]
    rows = [(subject, "there", "missing") for subject in missing]
    rows += [(key.path, f"the key of {key.entity}, closed to others", "missing or different") for key in host.keyrings]
    rows += [(daemon, "running and enabled", "stopped or disabled") for daemon in host.todo.stopped]
    return [{"subject": subject, "wanted": wanted, "found": found, "wins": None} for subject, wanted, found in rows]


def record(host: str, drift: dict[str, list[dict[str, Any]]], origins: dict[str, str]) -> None:
    """`drift` has each check's rows."""
    found = [
        Difference(host, row["subject"], *_values(row), _origin(check, row["subject"], origins), row["wins"])
        for check, rows in drift.items()
        for row in rows
    ]
    store.save("audit", host, [asdict(one) for one in found])


def _values(row: dict[str, Any]) -> tuple[str, str]:
    """Of a file, only the lines that differ."""
    wanted, found = ("" if row[side] is None else str(row[side]) for side in ("wanted", "found"))
    lines = list(difflib.ndiff(found.splitlines(), wanted.splitlines()))
    sides = ("\n".join(line[2:] for line in lines if line.startswith(sign)) or "(nothing)" for sign in "+-")
    return next(sides), next(sides)


def _origin(check: str, subject: str, origins: dict[str, str]) -> str | None:
    daemon, _, option = subject.partition(": ")
    candidates = [subject, subject.removeprefix("/proc/sys/").replace("/", ".")]
    candidates += [f"{who}/{option}" for who in (daemon, daemon.partition(".")[0], "global")]
    candidates += [f"ceph_{daemon.partition('.')[0]}_docker_cpu_limit"] * (option == "CPU limit")
    candidates += [variable for part, variable in _BY_SUBJECT.items() if part in subject]
    return next((origins[key] for key in (*candidates, *_VARIABLES.get(check, ())) if key in origins), None)


def collect(findings: list[Finding]) -> list[Difference]:
    found = [Difference(**row) for host in store.names("audit") for row in store.load("audit", host)]
    found += [
        Difference(host, "the host", "an answer", store.load("absent", host), None, None)
        for host in store.names("absent")
    ]
    flagged = (one for one in findings if one.severity == "error" or one.code in _DRIFT_CODES)
    return found + [Difference(CLUSTER, one.code, "as planned", one.message, None, None) for one in flagged]


def write(path: Path, fsid: str, differences: list[Difference]) -> None:
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    document = {"format": FORMAT, "time": now, "fsid": fsid, "differences": [asdict(one) for one in differences]}
    try:
        path.write_text(json.dumps(document, indent=1) + "\n")
    except OSError as error:
        raise CephrackError(f"{path} cannot be written: {error.strerror}. Set cephrack_audit_file.") from None


def table(differences: list[Difference], width: int) -> str:
    """A difference stands once for the hosts that share it, and an option's name stays on one line."""
    rows: dict[tuple[str | None, ...], list[str]] = {}
    for host, *rest in map(astuple, differences):
        rows.setdefault(tuple(rest), []).append(host)
    subjects = min(max((len(one.subject) for one in differences), default=0), width // 3)
    shown = Table(box=box.ASCII2, show_lines=True)
    for heading in ("Host", "What", "Wanted", "Found", "Set in", "What wins"):
        is_kept = heading == "What"
        shown.add_column(heading, overflow="fold", width=max(subjects, len(heading)) if is_kept else None)
    for row, hosts in rows.items():
        shown.add_row(*(Text(value or "") for value in (some_of(hosts), *row)))
    Console(file=(text := io.StringIO()), width=width).print(shown)
    return text.getvalue()
