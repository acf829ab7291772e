"""The criteria, the budget and the page."""

import pytest
from support import results
from support.planning import Rack, assert_found

from cephrack import report
from cephrack.acceptance import budget, criteria
from cephrack.acceptance.model import Verdict
from cephrack.errors import CephrackError
from cephrack.findings import Finding
from cephrack.inventory.measuring import Acceptance, FailureTest
from cephrack.measure import failure, files, model, runs, tools
from cephrack.measure.campaign import Sweep
from cephrack.measure.request import Request

OSDS = {"osd0": ["osd.0", "osd.1"], "osd1": ["osd.2", "osd.3"], "client0": []}


def failed(found):
    return {one.name: one.found for one in found if not one.passed}


def measured(iops):
    result = results.benchmark()
    point = [one for one in result.points if one.workload == "randread_4k"][-1]
    result.runs = [results.run(result, point, iops, 0.95)]
    return result


def test_the_rate_is_held_against_the_estimate_and_the_sites_own_limits():
    def judged(iops, **wanted):
        return failed(criteria.performance(measured(iops), None, Acceptance(**wanted)))

    assert judged(1.5e6) == judged(1.3e6, share_of_estimate="60%") == {}
    assert judged(1.3e6) == {"4 KiB random read": "1,300,000 IOPS, which is 65% of the estimate"}
    assert judged(2e6, min_iops={"randread_4k": 2.1e6}) == {"4 KiB random read": "2,000,000 IOPS"}
    assert judged(2e6, min_mb_s={"randread_4k": 9000}) == {"4 KiB random read": "8.19 GB/s"}
    assert judged(2e6, max_p99_ms={"randread_4k": 4}) == {"4 KiB random read, p99": "4.80 ms"}
    (spoilt := measured(2e6)).runs[0].invalid = ["It ended early."]
    assert failed(criteria.performance(spoilt, None, Acceptance())) == {"4 KiB random read": "Not measured"}


def test_a_slow_drive_is_named_and_a_part_without_readings_fails():
    common = {"host": "osd0", "part": "data", "test": "read", "unit": "IOPS"}
    readings = [model.Reading(**common, subject=f"data{at}", value=one) for at, one in enumerate((100, 60, 104))]
    baseline = model.Baseline(label="b", rack=results.rack(), seconds=1, readings=readings)
    found = failed(criteria.hardware(baseline, ["drives", "cpu"], Acceptance()))
    assert found == {"Drives": "Slow: data1 of osd0", "CPUs": "Not measured"}
    assert failed(criteria.hardware(baseline, ["drives"], Acceptance(share_of_peers=0.5))) == {}


def test_errors_and_the_listed_warnings_fail_the_preflight():
    def passes(severity, code, **wanted):
        return criteria.preflight([Finding(severity, code, "")], Acceptance(**wanted)).passed

    assert passes("warning", "replica-risk") and passes("warning", "link-speed", warnings=[])
    assert not passes("warning", "link-speed") and not passes("error", "replica-risk")


@pytest.mark.parametrize(
    ("wanted", "code", "words"),
    [
        ({"min_iops": {"randred_4k": 5}}, "suite-invalid", "randred_4k, which the run does not measure"),
        ({"warnings": ["link-sped"]}, "variable-invalid", "link-sped, which is no finding's code"),
        ({"failure": "rack"}, "variable-invalid", "'osd' or 'host'"),
        ({"failure": {"kind": "host", "osd": 3}}, "variable-invalid", "and not both"),
        ({"share_of_estimate": 70}, "variable-invalid", "share_of_estimate"),
    ],
)
def test_a_criterion_that_could_not_apply_is_refused(wanted, code, words):
    assert_found(Rack().deploy().plan(operation="acceptance", cephrack_acceptance=wanted), "error", code, words)


def test_the_runs_are_cut_to_the_budget_and_then_the_repeats(tmp_path):
    request = Request.model_validate(Rack().deploy().plan(operation="benchmark", cephrack_suite="acceptance").measuring)

    def lengths(seconds):
        return {(one.ramp_s, one.runtime_s) for one in budget.shortened(request, seconds).workloads.values()}

    assert [lengths(seconds) for seconds in (7200, 600, 10)] == [{(10, 60)}, {(3, 23)}, {(1, 3)}]
    sweep = Sweep(tmp_path, results.benchmark())
    sweep.fit(sweep.seconds_left(0) * 0.7, 0)
    assert sweep.result.repeats == 2
    sweep.fit(0, 0)
    assert sweep.result.repeats == 1


def planned(**wanted):
    result = results.benchmark()
    return failure.planned(FailureTest(**wanted), result.points, result.rack, OSDS)


def test_the_failure_is_where_the_site_says_and_under_small_writes():
    assert (planned().daemons, planned().point.is_small, planned().point.read_percent < 100) == (["osd.2"], True, True)
    assert (planned(osd="osd.1").host, planned(kind="host", host="osd0").daemons) == ("osd0", OSDS["osd0"])
    for wrong in ({"osd": 9}, {"host": "client0"}):
        with pytest.raises(CephrackError, match="of this run's hosts with OSDs"):
            planned(**wrong)


def test_the_page_opens_with_the_verdict_and_shows_the_seconds_without_io(tmp_path):
    logs = ("1000, 50, 1, 0, 0\n4001, 10, 1, 0, 0\n", "1000, 2000000, 1, 0, 0\n4001, 900000000, 1, 0, 0\n")
    clients = [runs.Client(tools.Output({}, 5, longest_s=longest), 100, 105, logs) for longest in (2.9, 40)]
    result = measured(2e6)
    result.failure = failure.observed(planned(), clients, 100, 12)
    assert (result.failure.iops[:5], result.failure.mean_ms[:5]) == ([100, 0, 0, 20, 0], [2, None, None, 900, None])
    judged = [*criteria.failure(result.failure, Acceptance()), criteria.audit(["<b>"], Acceptance(max_differences=1))]
    files.save(tmp_path, Verdict(label="<i>", rack=result.rack, budget_s=60, criteria=judged, benchmark=result))
    page = report.write_beside(tmp_path, files.load(tmp_path, report.KINDS)).read_text()
    assert page.index("fails 1 of 3 criteria: Stall without osd.2 on osd1.") < page.index('class="fail">FAIL')
    assert ("<i>" in page, "<details" in page, page.count("<img")) == (False, False, 1)
