"""The papers' experiments: each is a few variants of the cluster or of the benchmark's pool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Variables = dict[str, Any]


@dataclass(frozen=True)
class Experiment:
    about: str
    # The values that are tried unless others are given, and the variables for one of them.
    values: tuple[str, ...]
    variables: Callable[[str], Variables]
    # A variant's name in a report.
    words: Callable[[str], str]
    # The playbook that gives the cluster those variables, and at the end its own again.
    playbook: str | None = None
    needs_empty: bool = False
    # What the site must have for the playbook to change anything.
    needs: str = ""


def _pool(key: str) -> Callable[[str], Variables]:
    return lambda value: {"cephrack_benchmark_pool": {key: value}}


def _db_drive(value: str) -> Variables:
    return {"separate": {}, "shared": {"dedicated_devices": [], "bluestore_wal_devices": []}}[value]


def _profile(value: str) -> Variables:
    return {"cephrack_profile_tuning": {"stock": False, "profile": True}[value]}


def _counting(noun: str, rest: str = "") -> Callable[[str], str]:
    return lambda value: f"{value} {noun}{'s' * (value != '1')}{rest}"


def _of(whole: str, named: dict[str, str]) -> Callable[[str], str]:
    return lambda value: f"{named.get(value, f'{value} times')} {whole}"


_SHARES = {"0.25": "a quarter of", "0.5": "half", "2": "twice"}

EXPERIMENTS = {
    "checksums": Experiment(
        "BlueStore's checksums, in the benchmark's pool alone", ("on", "off"), _pool("checksums"), "checksums {}".format
    ),
    "replicas": Experiment("The number of copies", ("3", "2"), _pool("size"), _counting("replica")),
    "pg_count": Experiment(
        "Multiples of the pool's usual PG count",
        ("1", "0.5", "2"),
        _pool("pg_factor"),
        _of("the planned PGs", _SHARES | {"1": "just"}),
    ),
    "drives_per_node": Experiment(
        "Shares of each host's drives, the others being marked out",
        ("1", "0.5", "0.25"),
        _pool("drive_share"),
        _of("the drives", _SHARES | {"1": "all"}),
        needs_empty=True,
    ),
    "osds_per_drive": Experiment(
        "OSDs on each drive",
        ("1", "2", "4"),
        lambda value: {"osds_per_device": value},
        _counting("OSD", " a drive"),
        "playbooks/rebuild.yml",
        True,
        "whole drives, and not lvm_volumes",
    ),
    "db_drive": Experiment(
        "The DB on the DB drives, or on the data drive",
        ("separate", "shared"),
        _db_drive,
        {"separate": "DB on its own drive", "shared": "DB on the data drive"}.__getitem__,
        "playbooks/rebuild.yml",
        True,
        "DB drives in dedicated_devices, and db-lost in cephrack_accept",
    ),
    "stock": Experiment(
        "Without and with the profile's options and sysctls",
        ("stock", "profile"),
        _profile,
        {"stock": "Ceph's defaults", "profile": "the profile's tuning"}.__getitem__,
        "site.yml",
        needs="a profile with Ceph options or sysctls",
    ),
}
