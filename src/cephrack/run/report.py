"""The run's one report: the plan's findings, with those from the paths that were tried after it was made."""

from dataclasses import asdict

from cephrack.findings import SEVERITIES, Finding, Findings
from cephrack.planning.host.preflight import paths
from cephrack.planning.model.document import Path, Plan, as_json
from cephrack.run import purpose, store


def begin(plan: Plan) -> None:
    store.clear("paths", "largest")
    for name, host in plan.hosts.items():
        if host.paths:
            store.save("paths", name, as_json(host.paths))
    accepted = {"accept": plan.accept, "by_host": plan.accept_by_host}
    store.save("cluster", "findings", accepted | {"planned": [asdict(one) for one in plan.findings]})


def findings() -> list[Finding]:
    saved, measured = store.load("cluster", "findings"), Findings()
    tried = {
        host: list(zip((Path(**path) for path in store.load("paths", host)), store.load("largest", host), strict=True))
        for host in store.names("largest")
    }
    paths.judge(tried, measured)
    found = [*(Finding(**one) for one in saved["planned"]), *measured.listed(saved["accept"], saved["by_host"])]
    return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))


def stops_the_run(finding: Finding) -> bool:
    """An audit or a measurement takes the rack as it is, and so goes on past what could be accepted."""
    operation = purpose.current()
    if finding.code in operation.ignores:
        return False
    return finding.severity == "error" and (finding.firm or not operation.takes_rack_as_is)


def unseen(found: list[Finding]) -> list[Finding]:
    """A run that plans again shows only what is new, and every error."""
    seen = set(store.load("output", "seen") or ())
    store.save("output", "seen", sorted(seen | {one.message for one in found}))
    return [one for one in found if one.severity == "error" or one.message not in seen]
