"""Changing the rule, size or min_size of a pool that exists: only by steps that have been shown to keep it online."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.system import HostError
from . import mapping, options, proof
from .connection import Cluster
from .mapping import Shape
from .proof import Groups, Holding, Room, State

Pool = dict[str, Any]

# The type of an erasure-coded pool or rule.
ERASURE = 3


class Prover:
    """Reads the cluster only once something has to be proved."""

    def __init__(self, cluster: Cluster, maps: mapping.Maps) -> None:
        self._cluster, self._maps = cluster, maps
        self._tried: dict[tuple[int, int | Shape, int], Groups] = {}
        self._holdings: dict[int, Holding] = {}

    @property
    def _osdmap(self) -> dict[str, Any]:
        return self._maps.osdmap

    @cached_property
    def _acting(self) -> dict[int, Groups]:
        return self._maps.acting()

    @cached_property
    def _room(self) -> Room:
        nodes = self._cluster.json("osd df", target="mgr")["nodes"]
        size, used = ({one["id"]: one[key] * 1024 for one in nodes} for key in ("kb", "kb_used"))
        return Room(
            size, used, self._osdmap["nearfull_ratio"], {osd["osd"] for osd in self._osdmap["osds"] if osd["up"]}
        )

    def is_unmappable(self, found: Pool) -> bool:
        """Whether its rule itself gives some group too few OSDs, whichever of them are up or in."""
        all_in = self._maps.tried(found, found["crush_rule"], found["size"], [])
        return any(len(osds) < found["min_size"] for osds in all_in)

    def holding(self, found: Pool, chunks: int) -> Holding:
        if found["pool"] not in self._holdings:
            statistics = self._cluster.json("pg ls", target="mgr", pool=found["pool"]).get("pg_stats", [])
            state = State(found["crush_rule"], found["size"], found["min_size"])
            self._holdings[found["pool"]] = Holding.read(state, self._acting[found["pool"]], statistics, chunks)
        return self._holdings[found["pool"]]

    def mapped(self, found: Pool, state: State) -> Groups:
        key = (found["pool"], state.rule, state.size)
        if key not in self._tried:
            self._tried[key] = self._maps.tried(found, state.rule, state.size, self._osdmap["osds"])
        return self._tried[key]

    def _min_size_for(self, size: int) -> int:
        """Ceph sets this with a new size, until it is told another."""
        stored = options.read(self._cluster)
        given = {**stored.get("global", {}), **stored.get("mon", {})}.get("osd_pool_default_min_size", "0")
        return min(int(given), size) or size - size // 2

    def route(self, found: Pool, chunks: int, goal: State) -> list[str]:
        """The order in which to set `crush_rule`, `size` and `min_size`. Raises if no order keeps the pool online."""
        now, refusals = self.holding(found, chunks), []
        for order in (("crush_rule", "size", "min_size"), ("size", "min_size", "crush_rule")):
            try:
                steps, refusal = self._try(found, now, goal, order)
            except mapping.Unplaceable as error:
                steps, refusal = [], str(error)
            if not refusal:
                proof.take_on(now, self.mapped(found, goal), self._room)
                return steps
            refusals.append(refusal)
        raise HostError(
            f"Pool {found['pool_name']} was left as it is, because by crushtool {refusals[0]}. No cephrack_accept "
            "lifts this. Correct it in cephrack_pools, or first add the OSDs and buckets that it needs."
        )

    def _try(self, found: Pool, now: Holding, goal: State, order: tuple[str, ...]) -> tuple[list[str], str | None]:
        mapped, up = self.mapped(found, goal), self._room.up
        if refusal := proof.outage(now, goal, mapped, up) or proof.shortfall(now, goal, mapped, self._room):
            return [], refusal
        state, steps = now.state, []
        for key in order:
            after = {
                "crush_rule": replace(state, rule=goal.rule),
                "size": State(state.rule, goal.size, self._min_size_for(goal.size))
                if goal.size != state.size
                else state,
                "min_size": replace(state, min_size=goal.min_size),
            }[key]
            # A pool that is offline already has nothing to lose on the way.
            is_at_risk = after != state and not now.is_offline
            if is_at_risk and (refusal := proof.outage(now, after, self.mapped(found, after), up)):
                return [], refusal
            steps += [key] * (after != state)
            state = after
        return steps, None

    def check_new(self, name: str, shape: Shape, size: int) -> None:
        """A pool whose groups never become active would stop every later restart."""
        sample = {"pool": self._osdmap["pool_max"] + 1, "pg_num": 256, "pg_placement_num": 256}
        try:
            least = min(map(len, self._maps.tried(sample, shape, size, self._osdmap["osds"])))
            cause = f"its placement groups would get {least} of their {size} OSDs" if least < size else None
        except mapping.Unplaceable as error:
            cause = str(error)
        if cause:
            advice = f"Give the hosts their {shape.domain} in osd_crush_location, or choose another failure_domain."
            raise HostError(f"Pool {name} was not made, because by crushtool {cause}. {advice}")

    def new_tree(self) -> tuple[int, bool]:
        """The bytes that the maps' edits move, and whether any are a client's. Raises if a pool would come to harm."""
        after, moved, is_a_clients = self._maps.acting(edited=True), 0, False
        for found in self._osdmap["pools"]:
            profile = found["erasure_code_profile"] if found["type"] == ERASURE else None
            chunks = int(self._cluster.json("osd erasure-code-profile get", name=profile)["k"]) if profile else 1
            now, mapped = self.holding(found, chunks), after[found["pool"]]
            short = [sum(len(osds) < found["size"] for osds in groups) for groups in (now.acting, mapped)]
            refusal = None if now.is_offline else proof.outage(now, now.state, mapped, self._room.up)
            if not refusal and short[1] > short[0] and self._room.up >= {one["osd"] for one in self._osdmap["osds"]}:
                refusal = f"{short[1]} of {len(mapped)} placement groups would get fewer than {found['size']} OSDs"
            if refusal := refusal or proof.overflow(now, mapped, self._room):
                raise HostError(
                    f"The CRUSH tree was left as it is, because by osdmaptool, in pool {found['pool_name']}, "
                    f"{refusal}. No cephrack_accept lifts this. Correct osd_crush_location."
                )
            proof.take_on(now, mapped, self._room)
            moved += (own := proof.moved_bytes(now, mapped))
            is_a_clients |= bool(own) and now.has_data and not found["pool_name"].startswith(".")
        return moved, is_a_clients
