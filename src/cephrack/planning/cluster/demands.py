"""The pools that something asks for, before they are sized: the site, a preset, the gateways or a file system."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cephrack.findings import Findings
from cephrack.inventory.layers import Layer, Rank, merge_value
from cephrack.inventory.pools import MANAGER_POOL, Pool
from cephrack.planning.model.context import Node
from cephrack.planning.model.document import Plan


@dataclass(frozen=True)
class Demand:
    name: str
    pool: Pool
    # The variable and its origin.
    where: str
    # What it holds, if that needs a replicated pool.
    holds: str | None = None
    # False for a pool that Ceph makes by itself, and that nothing states a setting of.
    is_managed: bool = True
    # It is in cephrack_pools alone. Any other that exists keeps what is not stated of it.
    is_plain: bool = False
    # Without a failure domain of its own, it is spread over racks if there are enough.
    prefers_racks: bool = False
    # Where the autoscaler leaves it while it is small, if not at osd_pool_default_pg_num.
    usual_pgs: int | None = None


class Demands:
    """Those that others ask for, under what cephrack_pools says of the same names."""

    def __init__(self, plan: Plan, lead: Node, nodes: list[Node], findings: Findings) -> None:
        setters = (
            node for node in (lead, *nodes) if any("cephrack_pools" in one.variables for one in node.host.layers)
        )
        self.layers: Sequence[Layer] = next(setters, lead).host.layers
        self.where, self._findings = lead.resolved.where("cephrack_pools"), findings
        self._given = lead.settings.cephrack_pools
        self._found: dict[str, Demand] = {}
        self._headers: set[str] = set()
        self.left_alone: set[str] = set()
        for name, pool in self._given.items():
            if pool and not plan.traits.deploys and not self._is_the_sites_own(name):
                self.left_alone.add(name)
                message = f"The profile's pool {name} is left alone. Name it in cephrack_pools to have it."
                findings.note("pool-skipped", message)
            elif pool:
                self._put(Demand(name, pool, self.where, is_plain=True))
        if plan.release != "pacific":
            manager = Pool(application="mgr")
            self.add(Demand(MANAGER_POOL, manager, "the manager", "the manager's data", is_managed=False, usual_pgs=1))
        elif self._found.pop(MANAGER_POOL, None):
            findings.note("pool-skipped", f"Pacific has no pool {MANAGER_POOL} ({self.where}).")

    def _is_the_sites_own(self, name: str) -> bool:
        own = (layer.variables.get("cephrack_pools") for layer in self.layers if layer.rank >= Rank.GROUP)
        return any(name in merge_value("cephrack_pools", {}, pools) for pools in own if pools)

    def is_dropped(self, name: str) -> bool:
        return name in self._given and self._given[name] is None

    def add(self, demand: Demand, beats_profile: bool = False) -> None:
        if earlier := self._found.get(demand.name):
            is_lower = not earlier.is_managed or (beats_profile and not self._is_the_sites_own(demand.name))
            pool = earlier.pool.under(demand.pool) if is_lower else demand.pool.under(earlier.pool)
            stated = "application" in earlier.pool.model_fields_set & demand.pool.model_fields_set
            if stated and earlier.pool.application != demand.pool.application:
                self._findings.refuse(
                    "pool-invalid",
                    f"Pool {demand.name} is for {earlier.pool.application} in {earlier.where}, and for "
                    f"{demand.pool.application} in {demand.where}. Give each its own.",
                )
            demand = replace(
                demand,
                pool=pool,
                where=" and ".join(dict.fromkeys(one.where for one in (earlier, demand) if one.is_managed))
                or demand.where,
                holds=demand.holds or earlier.holds,
                is_managed=demand.is_managed or earlier.is_managed,
                is_plain=demand.is_plain and earlier.is_plain,
                prefers_racks=demand.prefers_racks or earlier.prefers_racks,
            )
        self._put(demand)

    def _put(self, demand: Demand) -> None:
        self._found[demand.name] = demand

    def pool(self, name: str) -> Pool:
        return self._found[name].pool

    def needs_headers(self, name: str) -> None:
        """Clients make images in this pool, so it cannot be erasure-coded itself."""
        self._headers.add(name)

    def data_pool(self, name: str) -> str | None:
        """The pool that holds the data of this one's images."""
        given = self._found[name].pool.data_pool if name in self._found else None
        return (given.name or f"{name}-data") if given else None

    def listed(self) -> list[Demand]:
        """Ceph's own come last."""
        found = dict(self._found)
        for name, demand in self._found.items():
            if name in self._headers and demand.pool.erasure:
                found[name] = replace(found[name], holds="RBD's image headers")
            if (given := demand.pool.data_pool) and (data := self.data_pool(name)):
                found[name] = replace(found[name], holds="RBD's image headers")
                own = Demand(
                    data, given.as_pool("rbd"), demand.where, None, True, demand.is_plain, demand.prefers_racks
                )
                found[data] = replace(found[data], pool=own.pool.under(found[data].pool)) if data in found else own
        return sorted(found.values(), key=lambda demand: demand.name.startswith("."))
