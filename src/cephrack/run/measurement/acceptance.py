"""The controller's side of acceptance.yml: it steers the baseline and the benchmark, and judges what they found."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from cephrack import libraries, report
from cephrack.acceptance import budget, criteria
from cephrack.acceptance.model import Criterion, Verdict
from cephrack.errors import CephrackError
from cephrack.inventory.measuring import Acceptance
from cephrack.measure import files
from cephrack.measure.model import Baseline, Benchmark, Model, now
from cephrack.measure.request import Request
from cephrack.report.blocks import FAIL, PASS
from cephrack.run import audit, purpose, store
from cephrack.run import report as findings
from cephrack.run.measurement.progress import Say

Kind = TypeVar("Kind", Baseline, Benchmark)

_KIND = "acceptance"


class _State(Model):
    folder: Path
    began: float
    wanted: Acceptance
    # The keys of a Request that name the suite.
    suite: dict[str, Any]
    verdict: Verdict
    baseline_parts: list[str] = []

    @classmethod
    def load(cls) -> "_State":
        return cls.model_validate(store.load(_KIND, "state"))

    def keep(self) -> None:
        store.save(_KIND, "state", self.model_dump(mode="json"))


def begin() -> None:
    libraries.require("An acceptance run", *libraries.BENCHMARK)
    planned = store.load("cluster", "measuring")
    directory, wanted = Path(planned["directory"]), Acceptance.model_validate(planned["wanted"])
    folder = directory / planned["label"] if planned["label"] else files.new_folder(directory, _KIND)
    if folder.exists():
        raise CephrackError(f"{folder} exists already. For a new result, choose another cephrack_label.")
    verdict = Verdict(label=folder.name, rack=planned["rack"], budget_s=wanted.budget)
    verdict.criteria.append(criteria.preflight(findings.findings(), wanted))
    store.clear(_KIND)
    _State(folder=folder, began=time.time(), wanted=wanted, suite=planned["suite"], verdict=verdict).keep()


def take_audit() -> None:
    state = _State.load()
    # The preflight has the errors.
    differences = audit.collect([one for one in findings.findings() if one.severity != "error"])
    lines = [f"{one.host}: {one.subject} should be {one.wanted}, and is {one.found}" for one in differences]
    state.verdict.criteria.append(criteria.audit(lines, state.wanted))
    state.keep()


def aim(part: str) -> None:
    """Change the request that the plan has just made."""
    state, planned = _State.load(), store.load("cluster", "measuring")
    own = {"directory": state.folder, "label": part, "only_cleanup": False, "baseline_method": None}
    request = Request.model_validate(planned | state.suite | own)
    if purpose.current().measures_hardware:
        request.baseline_s, state.baseline_parts = (
            budget.baseline_s(request, state.wanted.budget),
            request.baseline_parts,
        )
    else:
        request.deadline, request.failure = state.began + state.wanted.budget, state.wanted.failure or request.failure
        request = budget.shortened(request, request.deadline - time.time())
    state.keep()
    store.save("cluster", "is_judged", True)
    store.save("cluster", "measuring", request.model_dump(mode="json"))


def note_failure(part: str, cause: str) -> None:
    if cause and not store.load(_KIND, part):
        errors = (
            [one.message for one in findings.findings() if findings.stops_the_run(one)]
            if store.load("cluster", "findings")
            else []
        )
        store.save(_KIND, part, " ".join(errors) or cause)


def _result(folder: Path, kind: type[Kind]) -> Kind | None:
    return files.load(folder, {folder.name: kind}) if (folder / files.NAME).exists() else None


def _measured(state: _State, baseline: Baseline | None, benchmark: Benchmark | None) -> Iterator[Criterion]:
    if baseline:
        yield from criteria.hardware(baseline, state.baseline_parts, state.wanted)
    else:
        yield criteria.unmeasured("Baseline", store.load(_KIND, "baseline") or "It did not finish.")
    if benchmark:
        yield from criteria.performance(benchmark, baseline, state.wanted)
    if not (benchmark and benchmark.finished):
        yield criteria.unmeasured("Benchmark", store.load(_KIND, "benchmark") or "It did not finish.")
    elif benchmark.failure:
        yield from criteria.failure(benchmark.failure, state.wanted)


def conclude(say: Say) -> None:
    """Raises if the rack fails."""
    state = _State.load()
    baseline, benchmark = _result(state.folder / "baseline", Baseline), _result(state.folder / "benchmark", Benchmark)
    verdict = state.verdict
    verdict.criteria += _measured(state, baseline, benchmark)
    verdict.rack, verdict.benchmark = (benchmark or baseline or verdict).rack, benchmark
    verdict.finished, verdict.spent_s = now(), time.time() - state.began
    files.save(state.folder, verdict)
    page = report.write_beside(state.folder, verdict)
    say("\n".join(f"{PASS if one.passed else FAIL}  {one.name}: {one.found}" for one in verdict.criteria))
    say(f"{verdict.headline}\nReport: {page}")
    if verdict.failed:
        raise CephrackError(verdict.headline)
