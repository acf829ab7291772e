"""Each criterion, held against what was found. What could not be measured fails."""

from collections.abc import Iterator, Sequence

from cephrack.acceptance.model import Criterion
from cephrack.estimate import model, sources
from cephrack.findings import Finding, some_of, spelling
from cephrack.inventory.measuring import Acceptance
from cephrack.measure import bottleneck, laggards, summary
from cephrack.measure.model import Baseline, Benchmark, Failure
from cephrack.measure.wording import amount, duration, number, rate, title
from cephrack.quantities import counted

_PARTS = {
    "Drives": ("drives", ("data", "db")),
    "Links": ("network", ("public", "cluster")),
    "CPUs": ("cpu", ("cpu",)),
}


def unmeasured(name: str, cause: str) -> Criterion:
    return Criterion(name=name, passed=False, wanted="A measurement", found="Not measured", causes=[cause])


def preflight(findings: Sequence[Finding], wanted: Acceptance) -> Criterion:
    codes = set(map(spelling, wanted.warnings))
    faults = [one for one in findings if one.severity == "error" or spelling(one.code) in codes]
    warnings = sum(one.severity == "warning" for one in findings)
    return Criterion(
        name="Preflight",
        passed=not faults,
        wanted="No error" + f", and no warning of {', '.join(wanted.warnings)}" * bool(codes),
        found=some_of(list(dict.fromkeys(one.code for one in faults)))
        if faults
        else f"No error, {counted(warnings, 'other warning')}",
        causes=[f"[{one.code}] {one.message}" for one in faults],
    )


def audit(differences: Sequence[str], wanted: Acceptance) -> Criterion:
    most = wanted.max_differences
    return Criterion(
        name="Audit",
        passed=len(differences) <= most,
        wanted=f"At most {counted(most, 'difference')} from the plan" if most else "Healthy, and as planned",
        found=counted(len(differences), "difference"),
        causes=list(differences),
    )


def _place(one: laggards.Laggard) -> str:
    if one.part in ("public", "cluster"):
        return f"{one.host}{f' to {one.subject}' * bool(one.subject)} on the {one.part} network"
    return f"{one.subject} of {one.host}" if one.subject else one.host


def hardware(baseline: Baseline, parts: Sequence[str], wanted: Acceptance) -> Iterator[Criterion]:
    lagging = laggards.find(baseline, wanted.share_of_peers, wanted.share_of_datasheet)
    for name, (part, kinds) in _PARTS.items():
        readings = [one for one in baseline.readings if one.part in kinds and not one.skipped]
        # One host alone has no link to try.
        if part not in parts or (part == "network" and len(baseline.rack.hosts) < 2):
            continue
        if not readings:
            yield unmeasured(name, "The baseline found none to test.")
            continue
        own = [one for one in lagging if one.part in kinds]
        rating = f", and {wanted.share_of_datasheet:.0%} of its rating" * any(one.rated for one in readings)
        yield Criterion(
            name=name,
            passed=not own,
            wanted=f"Each at {wanted.share_of_peers:.0%} of its peers{rating}",
            found=f"Slow: {some_of(list(map(_place, own)))}"
            if own
            else f"None lags in {counted(len(readings), 'test')}",
            causes=[one.message for one in own],
        )


def performance(result: Benchmark, baseline: Baseline | None, wanted: Acceptance) -> Iterator[Criterion]:
    """The estimate is from what is declared. Only without that does it take the baseline's figures."""
    kinds = sources.from_result(result) or sources.from_result(result, baseline)
    estimates = model.of_hosts(kinds) if kinds else {}
    for workload, own in summary.by_workload(result.runs).items():
        best = summary.peak(own)
        point, name = best.point, title(best.point)
        if not best.is_valid:
            yield unmeasured(name, f"No run was valid. {best.runs[0].invalid[0]}")
            continue
        verdict, iops = bottleneck.judge(bottleneck.typical(best.runs), result.rack), best.rate
        iops /= 1 if point.is_small else point.block_size
        causes = [f"{verdict.evidence} {verdict.remedy}"]
        if expected := estimates.get(sources.workload_of(point)):
            share = best.rate / expected.value
            yield Criterion(
                name=name,
                passed=share >= wanted.share_of_estimate,
                wanted=f"{wanted.share_of_estimate:.0%} of the estimate, {rate(float(f'{expected.value:.3g}'), point)}",
                found=f"{rate(best.rate, point)}, which is {share:.0%} of the estimate",
                causes=causes,
            )
        else:
            yield Criterion(name=name, passed=True, wanted="A valid run; no estimate", found=rate(best.rate, point))
        floors = ((wanted.min_iops, iops, 1, "IOPS"), (wanted.min_mb_s, iops * point.block_size, 1e6, "B/s"))
        for floor, value, scale, unit in (one for one in floors if workload in one[0]):
            least, found = floor[workload] * scale, amount(value, unit)
            yield Criterion(name=name, passed=value >= least, wanted=amount(least, unit), found=found, causes=causes)
        if limit := wanted.max_p99_ms.get(workload):
            tail = best.percentile_ms(99)
            found = f"{number(tail)} ms" if tail else "Not measured"
            passed = bool(tail and tail <= limit)
            yield Criterion(
                name=f"{name}, p99", passed=passed, wanted=f"At most {limit:g} ms", found=found, causes=causes
            )


def failure(seen: Failure, wanted: Acceptance) -> Iterator[Criterion]:
    assert seen.stall_s is not None and seen.recovery_s is not None
    yield Criterion(
        name=f"Stall without {seen.subject}",
        passed=seen.stall_s <= wanted.max_stall_s,
        wanted=f"At most {wanted.max_stall_s} s",
        found=f"{seen.stall_s:.1f} s",
        causes=["I/O waits until the OSDs are marked down. See osd_heartbeat_grace and mon_osd_min_down_reporters."],
    )
    yield Criterion(
        name="Recovery",
        passed=seen.recovery_s <= wanted.max_recovery_s,
        wanted=f"At most {duration(wanted.max_recovery_s)}",
        found=duration(seen.recovery_s),
        causes=["See how long the OSDs took to start, and the share of recovery in osd_mclock_profile."],
    )
