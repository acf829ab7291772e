import random

import pytest
from support import results

from cephrack.measure import bottleneck, comparison, laggards, model, papers, runs, tools
from cephrack.measure.summary import summarise

MIB4 = 4 * 2**20


def point(result, workload):
    return [one for one in result.points if one.workload == workload][-1]


# The rates and Micron's CPU are the papers'. Dell gives its use only in words: drives at their most for reads, and
# well below for writes, where their throughput has levelled off. Its CPU is "possible" and not reached.
@pytest.mark.parametrize(
    ("profile", "workload", "iops", "cpu", "busy", "part"),
    [
        ("micron_9200", "randread_4k", 2277453, 0.951, 1, "cpu"),
        ("micron_9200", "randwrite_4k", 479882, 0.912, 1, "cpu"),
        ("micron_9200", "randrw_4k", 1033696, 0.95, 1, "cpu"),
        ("micron_9200", "read_4m", 47.2e9 / MIB4, 0.15, 0.9, "public_network"),
        ("micron_9200", "randread_4k", 306069, 0.149, 0.9, "client"),
        ("dell_r740xd", "randread_4k", 1500000, 0.7, 1, "drives"),
        ("dell_r740xd", "randwrite_4k", 213989, 0.7, 0.9, "drives"),
        ("dell_r740xd", "randrw_4k", 456398, 0.7, 0.95, "drives"),
        ("dell_r740xd", "read_4m", 22482 / 4, 0.2, 0.95, "public_network"),
        ("dell_r740xd", "write_4m", 7905 / 4, 0.2, 0.7, "drives"),
    ],
)
def test_the_papers_utilisation_gives_their_bottleneck(profile, workload, iops, cpu, busy, part):
    result = results.benchmark(profile)
    assert bottleneck.judge(results.run(result, point(result, workload), iops, cpu, busy), result.rack).part == part


def test_a_db_drive_at_its_rating_is_named():
    result = results.benchmark("dell_r740xd")
    run = results.run(result, point(result, "randwrite_4k"), 100000)
    run.usage["osd2"].drives["db1"] = model.DriveUse(write_iops=20000, write_bytes=1.3e9, busy=1, queue=4)
    verdict = bottleneck.judge(run, result.rack)
    assert (verdict.part, verdict.evidence[:11]) == ("db_drives", "db1 on osd2")


def test_a_read_that_no_osd_or_no_drive_served_is_invalid():
    result = results.benchmark()
    run = results.run(result, point(result, "randread_4k"), 10**6)

    def faults():
        return " ".join(runs.data_faults(run, result.rack, True))

    assert faults() == ""
    for use in run.usage.values():
        use.drives = {name: model.DriveUse() for name in use.drives}
    assert "0% of what was read came from the drives" in faults()
    run.flows["read"].iops *= 10
    assert "the image was not written" in faults()


def test_clients_that_ran_apart_and_a_disturbed_cluster_make_a_run_invalid():
    own, flows = point(results.benchmark(), "randread_4k"), {"read": model.Flow(operations=1, iops=1, mean_ns=1)}
    run = runs.assemble(own, 1, [runs.Client(tools.Output(flows, 600), at, at + 600) for at in (0, 400)], {})
    assert "overlapped for 200.0 of 600.0 s" in run.invalid[0]
    before = {"starts": {"3": 5}, "waiting": [], "other_operations": 0}
    assert list(runs.cluster_faults(run, before, before)) == []
    restarted, others = runs.cluster_faults(run, before, before | {"starts": {"3": 9}, "other_operations": 500})
    assert ("osd.3" in restarted, "500 operations" in others) == (True, True)


def test_a_published_figure_is_comparable_only_on_a_like_rack_and_load():
    result = results.benchmark()
    reads = [results.run(result, one, 10**6) for one in result.points if one.workload == "randread_4k"]
    assert papers.beside(result, summarise(reads)).unlike == ["mode: production, not benchmark"]
    result.rack.mode = "benchmark"
    brief = results.run(result, reads[-1].point.model_copy(update={"runtime_s": 6}), 10**6)
    assert papers.beside(result, summarise([brief])).unlike == ["seconds of run: 6, not 600"]
    found = papers.beside(result, summarise(reads))
    assert (found.rate, found.unlike, found.measured.point.depth) == (2277453, [], 32)
    assert papers.beside(result, summarise(reads[:2])).unlike == ["not measured at clients 100 and depth 32"]
    del result.rack.hosts["osd0"]
    assert papers.beside(result, summarise(reads)).unlike == ["storage hosts: 3, not 4"]


def test_a_configuration_differs_from_itself_no_more_often_than_is_stated():
    template, chance = results.benchmark(), random.Random(7)

    def alarms(factor, repeats, count):
        sides = (
            [results.noisy(template, template.points[:4], chance, one, repeats) for one in (1, factor)]
            for _ in range(count)
        )
        return sum(any(row.outcome != "within noise" for row in comparison.compare(one, 0)) for one in sides) / count

    assert 0 < alarms(1, 3, 1000) <= 0.05
    assert alarms(0.7, 5, 50) > 0.95


def test_one_repeat_or_an_invalid_side_is_not_tested():
    template, chance = results.benchmark(), random.Random(7)
    once, thrice, spoilt = (results.noisy(template, template.points[:1], chance, repeats=n) for n in (1, 3, 3))
    for run in spoilt.runs:
        run.invalid = ["It ended early."]
    reasons = [(row.outcome, row.reason) for row in comparison.compare([thrice, once, spoilt], 0)]
    assert reasons == [("not tested", "it needs two repeats"), ("not tested", "a side has no valid run")]


def test_a_baseline_flags_a_drive_behind_its_peers_or_its_datasheet_and_the_end_of_slow_paths():
    def found(readings):
        baseline = model.Baseline(label="b", rack=results.rack(), seconds=1, readings=readings)
        return [(one.host, one.subject) for one in laggards.find(baseline)]

    def drives(*values, rated=None):
        common = {"host": "osd0", "part": "data", "test": "read", "unit": "IOPS", "rated": rated}
        return [model.Reading(**common, subject=f"data{at}", value=value) for at, value in enumerate(values)]

    assert found(drives(100, 95, 104, rated=110)) == []
    assert found(drives(100, 60, 104)) == [("osd0", "data1")]
    assert found(drives(55, 50, rated=100)) == [("osd0", "data1"), ("osd0", "data0")]
    ends = [(f"osd{at}", f"osd{(at + step) % 4}") for at in range(4) for step in (1, 2)]
    common = {"part": "public", "test": "iperf3", "unit": "b/s"}
    paths = [model.Reading(**common, host=a, subject=b, value=25 if "osd1" in (a, b) else 99) for a, b in ends]
    assert found(paths) == [("osd1", "")]
    one_way = {("osd0", "osd1"): 1, ("osd3", "osd1"): 1, ("osd1", "osd2"): 25}
    paths = [model.Reading(**common, host=a, subject=b, value=one_way.get((a, b), 99)) for a, b in ends]
    assert found(paths) == [("osd1", "")]


@pytest.mark.parametrize(
    ("threads", "part"),
    [
        ({"osd": 70, "load": 10}, "cpu"),
        ({"osd": 30, "load": 55}, "load_cpu"),
        ({"osd": 20, "service": 60}, "service_cpu"),
        ({"osd": 15, "load": 5}, "other_cpu"),
    ],
)
def test_full_cpus_are_put_down_to_whoever_took_most_of_them(threads, part):
    result = results.benchmark()
    run = results.run(result, point(result, "randread_4k"), 10**6, cpu=0.95)
    for name in result.rack.with_role("osd"):
        own = {kind: model.ProcessUse(cpu_threads=count) for kind, count in threads.items()}
        run.usage[name] = run.usage[name].model_copy(update=own)
    assert bottleneck.judge(run, result.rack).part == part


def test_a_run_under_the_settings_of_its_neighbour_is_invalid():
    result = results.benchmark()
    run = results.run(result, point(result, "randread_4k"), 10**6)
    assert list(runs.setting_faults(run, -1, 601)) == []
    assert ["another run" in "".join(runs.setting_faults(run, *span)) for span in ((100, 601), (0, 500))] == [True] * 2


def test_dells_figures_are_comparable_only_with_its_cpu_limit():
    result = results.benchmark("dell_r740xd")
    result.rack.mode = "benchmark"
    writes = summarise([results.run(result, point(result, "randwrite_4k"), 10**5)])
    assert papers.beside(result, writes).unlike == ["CPU limit for each OSD: none, not 4"]
    for host in result.rack.with_role("osd").values():
        host.osd_cpu_limit = 4
    assert papers.beside(result, writes).unlike == []


def test_the_screen_gets_the_worst_laggards_and_the_number_of_the_rest():
    lagging = [laggards.Laggard(f"osd{number}", "public", "", f"Link {number}.") for number in range(30)]
    assert laggards.brief(lagging)[-2:] == ["Link 7.", "22 more lag, and are in the report."]
    assert laggards.brief(lagging[:9]) == [one.message for one in lagging[:9]]
