"""Where placement groups are, or would be, by Ceph's own tools on a copy of the cluster's maps."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..core import system
from ..core.system import HostError
from ..daemons import runtime
from .connection import Cluster

# What stands in a set of OSDs for a chunk that has none.
NOWHERE = 2**31 - 1

_TRIED_RULE = "cephrack-tried"


@dataclass(frozen=True)
class Shape:
    """A rule that may not exist yet."""

    root: str
    domain: str
    device_class: str | None
    erasure: bool
    # With more than one chunk in each failure domain: how many, and in how many domains.
    per_domain: int = 1
    domains: int = 0

    def __str__(self) -> str:
        each = f", {self.per_domain} chunks in each" * (self.per_domain > 1)
        return f"across each {self.domain}{each}, class {self.device_class or 'any'}"

    def as_rule(self, number: int, name: str = _TRIED_RULE) -> str:
        """With one chunk in a domain, as `osd crush rule create-replicated` and `create-erasure` would make it."""
        tries = ["set_chooseleaf_tries 5", "set_choose_tries 100"] * self.erasure
        take = f"take {self.root}" + (f" class {self.device_class}" if self.device_class else "")
        leaf, mode = "" if self.domain == "osd" else "leaf", "indep" if self.erasure else "firstn"
        choices = [f"choose{leaf} {mode} 0 type {self.domain}"]
        if self.per_domain > 1:
            choices = [f"choose indep {self.domains} type {self.domain}", f"choose indep {self.per_domain} type osd"]
        steps = "".join(f"step {step}\n" for step in (*tries, take, *choices, "emit"))
        return f"rule {name} {{\nid {number}\ntype {'erasure' if self.erasure else 'replicated'}\n{steps}}}\n"


def osds_in(text: str) -> list[int]:
    return [number for number in map(int, re.findall(r"\d+", text)) if number != NOWHERE]


def parent(seed: int, count: int) -> int:
    """The group whose place this one shares while pgp_num is below pg_num: Ceph's stable modulo."""
    mask = (1 << (count - 1).bit_length()) - 1
    return seed & mask if seed & mask < count else seed & (mask >> 1)


class Maps:
    """`edits` are arguments of crushtool's, for changes of the tree that the cluster does not have yet."""

    def __init__(self, cluster: Cluster, folder: str, edits: Sequence[list[str]] = ()) -> None:
        self._cluster, self._folder, self._edits = cluster, folder, edits
        self._version = 0

    def _tool(self, *words: str) -> str:
        return system.run(*runtime.here().command(*words, share=[self._folder]), timeout=600)

    def _put(self, name: str, content: bytes) -> str:
        Path(path := f"{self._folder}/{name}").write_bytes(content)
        return path

    @cached_property
    def osdmap(self) -> dict[str, Any]:
        """`osd dump`. Acting sets are of its epoch too, so that no edit is blamed for an OSD that starts or stops."""
        return dict(self._cluster.json("osd dump"))

    @cached_property
    def _crush(self) -> bytes:
        self._version = self._cluster.json("osd dump")["crush_version"]
        path = self._put("crushmap", self._cluster.binary("osd getcrushmap"))
        for edit in self._edits:
            self._tool("crushtool", "--infn", path, *edit, "--outfn", path)
        return Path(path).read_bytes()

    def install(self, rule: tuple[str, Shape] | None = None) -> None:
        """Give the cluster the edits, and this rule, in one step. Ceph refuses if its map has changed since."""
        path = self._put("crushmap", self._crush)
        if rule:
            self._add(path, rule[1], rule[0])
        self._cluster.binary("osd setcrushmap", Path(path).read_bytes(), prior_version=self._version)

    def acting(self, edited: bool = False) -> dict[int, list[list[int]]]:
        """By pool, each group's acting set by the map. Statistics cannot tell, since they come from those OSDs."""
        path = self._put("osdmap", self._cluster.binary("osd getmap", epoch=self.osdmap["epoch"]))
        words = ["--clear-temp", "--import-crush", self._put("crushmap", self._crush)] if edited else []
        listing = self._tool("osdmaptool", path, *words, "--test-map-pgs-dump")
        found: dict[int, list[list[int]]] = {}
        for pool, osds in re.findall(r"(?m)^(\d+)\.[0-9a-f]+\t\[(.*?)\]", listing):
            found.setdefault(int(pool), []).append(osds_in(osds))
        return found

    def tried(self, pool: dict[str, Any], rule: int | Shape, size: int, osds: list[dict[str, Any]]) -> list[list[int]]:
        """For each of the pool's groups, the OSDs that this rule would give it. `pool` and `osds` are `osd dump`'s."""
        path = self._put("crushmap", self._crush)
        number = self._add(path, rule) if isinstance(rule, Shape) else rule
        places = pool["pg_placement_num"]
        words = ["--rule", number, "--num-rep", size, "--pool-id", pool["pool"], "--min-x", 0, "--max-x", places - 1]
        words += [word for osd in osds if osd["weight"] != 1 for word in ("--weight", osd["osd"], osd["weight"])]
        listing = self._tool("crushtool", "--infn", path, "--test", "--show-mappings", *map(str, words))
        found = [osds_in(text) for text in re.findall(r"(?m)^CRUSH rule \d+ x \d+ \[(.*?)\]", listing)]
        if len(found) != places:
            raise HostError(f"crushtool mapped {len(found)} of {places} placement groups, so nothing was changed.")
        return [found[parent(seed, places)] for seed in range(pool["pg_num"])]

    def _add(self, path: str, shape: Shape, name: str = _TRIED_RULE) -> int:
        text = self._tool("crushtool", "--decompile", path)
        number = max(map(int, re.findall(r"(?m)^rule .*\n\s*id (\d+)", text)), default=-1) + 1
        if shape.device_class and not re.search(rf"(?m)^device .* class {re.escape(shape.device_class)}$", text):
            raise Unplaceable(f"no OSD has the class {shape.device_class}")
        if not re.search(rf"(?m)^\w+ {re.escape(shape.root)} {{", text):
            raise Unplaceable(f"there is no bucket {shape.root}")
        system.write(f"{path}.txt", text + shape.as_rule(number, name))
        self._tool("crushtool", "--compile", f"{path}.txt", "--outfn", path)
        return number


class Unplaceable(HostError):
    """The rule cannot even be written for this cluster."""


@contextmanager
def maps(cluster: Cluster, edits: Sequence[list[str]] = ()) -> Iterator[Maps]:
    with tempfile.TemporaryDirectory() as folder:
        yield Maps(cluster, folder, edits)


def unserved(cluster: Cluster) -> list[str]:
    """The pools that have groups with fewer OSDs than min_size. Those go on reading active+clean if they have none."""
    with maps(cluster) as copies:
        acting = copies.acting()
    return [
        f"{count} placement groups of pool {pool['pool_name']} map to fewer than min_size OSDs, and are stale."
        for pool in cluster.json("osd dump")["pools"]
        if (count := sum(len(osds) < pool["min_size"] for osds in acting.get(pool["pool"], [])))
    ]
