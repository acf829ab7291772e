"""The drives, links and hosts of a baseline that lag their peers or their datasheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from cephrack.measure.model import Baseline, Reading
from cephrack.measure.wording import amount

_OF_PEERS = 0.8
# A datasheet's figure takes the best depth and a prepared drive.
_OF_RATING = 0.7
_LINES = 8
_REMEDIES = {
    "data": "Check its firmware, temperature, wear and PCIe link, or replace it.",
    "together": "Look at the controller, the backplane and the PCIe lanes that the drives share.",
    "link": "Check its cable, its port on the switch, its bond and its card's PCIe link.",
    "cpu": "Check its BIOS power profile, governor, cooling and memory.",
}


@dataclass(frozen=True)
class Laggard:
    host: str
    part: str
    subject: str
    message: str


def _kin(reading: Reading, result: Baseline) -> tuple[object, ...]:
    """Readings that should agree: the same test on the same kind of part."""
    host = result.rack.hosts.get(reading.host)
    if not host or reading.part in ("public", "cluster"):
        return reading.part, reading.test, reading.rated
    if reading.part == "cpu":
        return reading.part, reading.test, host.cpu_model, host.cpu_threads
    drives = [one for one in host.drives.values() if one.role == reading.part and reading.subject in ("", one.id)]
    return reading.part, reading.test, bool(reading.subject), *sorted((one.model, one.size or 0) for one in drives)


def _shortfalls(result: Baseline, of_peers: float, of_rating: float) -> Iterator[tuple[float, Reading, str]]:
    """Each with the share that it reaches of what it is held against."""
    groups: dict[tuple[object, ...], list[Reading]] = {}
    for reading in (one for one in result.readings if one.value is not None):
        groups.setdefault(_kin(reading, result), []).append(reading)
    for group in groups.values():
        values = sorted(one.value or 0 for one in group)
        # One slow host spoils every path to and from it, which in a small rack is most of them.
        usual = median(values[len(values) // 2 :])
        for one in group:
            assert one.value is not None
            done = f"{one.test} gives {amount(one.value, one.unit)}"
            if one.value < of_peers * usual:
                yield one.value / usual, one, f"{done}, against {amount(usual, one.unit)} for its peers"
            elif one.rated and one.value < of_rating * one.rated:
                yield one.value / one.rated, one, f"{done}, against {amount(one.rated, one.unit)} on paper"


def find(result: Baseline, of_peers: float = _OF_PEERS, of_rating: float = _OF_RATING) -> list[Laggard]:
    """The worst first."""
    shortfalls = sorted(_shortfalls(result, of_peers, of_rating), key=lambda one: one[0])
    slow = [(reading, cause) for _, reading, cause in shortfalls]
    failed = [(one, f"{one.test} failed: {one.failed}") for one in result.readings if one.failed]
    causes: dict[tuple[str, str, str], list[str]] = {}
    ends = {_link_at_fault(one, slow, result) for one, _ in (*failed, *slow) if one.part in ("public", "cluster")}
    for reading, cause in (*failed, *slow):
        # A link that is slow one way also slows some paths the other way.
        own = ((host, reading.part, "") for host in (reading.host, reading.subject))
        place = _link_at_fault(reading, slow, result) if reading.part in ("public", "cluster") else None
        place = place or next((end for end in own if end in ends), None)
        causes.setdefault(place or (reading.host, reading.part, reading.subject), []).append(cause.rstrip("."))
    return [Laggard(*place, _message(*place, own)) for place, own in causes.items()]


def brief(lagging: list[Laggard]) -> list[str]:
    """For the screen. A slow switch makes every path lag."""
    lines = [one.message for one in lagging] or ["Nothing lags its peers or its datasheet."]
    if (hidden := len(lines) - _LINES) > 1:
        lines[_LINES:] = [f"{hidden} more lag, and are in the report."]
    return lines


def _link_at_fault(reading: Reading, slow: list[tuple[Reading, str]], result: Baseline) -> tuple[str, str, str] | None:
    """An end whose every path in that direction is slow, when the other end has one that is not."""
    paths = [one for one in result.readings if one.part == reading.part]
    bad = {id(one) for one, _ in slow}
    sends = [id(one) in bad for one in paths if one.host == reading.host]
    receives = [id(one) in bad for one in paths if one.subject == reading.subject]
    if all(sends) != all(receives):
        return reading.host if all(sends) else reading.subject, reading.part, ""
    return None


def _message(host: str, part: str, subject: str, causes: list[str]) -> str:
    if part in ("public", "cluster"):
        what, remedy = f"The path from {host} to {subject}" if subject else f"The link of {host}", "link"
        what += f" on the {part} network"
    elif part == "cpu":
        what, remedy = f"The CPU of {host}", "cpu"
    else:
        what, remedy = (
            (f"Drive {subject} of {host}", "data") if subject else (f"All drives of {host} at once", "together")
        )
    return f"{what}: {'; '.join(causes[:4])}. {_REMEDIES[remedy]}"
