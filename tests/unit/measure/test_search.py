"""benchmarks/search.py runs the same simulations with more seeds."""

import math
import statistics

import pytest
import yaml
from support import searching
from support.planning import codes, plan_site

from cephrack.measure import files
from cephrack.options import schema
from cephrack.tune import search, space
from cephrack.tune.study import Study, outcome

LEVERS = space.catalogue()


@pytest.mark.parametrize(("name", "label"), [(name, label) for name, one in LEVERS.items() for label in one.choices])
def test_every_choice_is_valid_and_safe_in_production_as_an_overlay(tmp_path, name, label):
    overlay = yaml.safe_dump(space.overlay(LEVERS[name].choices[label]))
    assert codes(plan_site(tmp_path, {"group_vars/osds.yml": overlay})) == set()


def test_defaults_are_cephs_and_only_levers_marked_so_need_a_restart():
    reef = schema.for_release("reef", None)
    for lever in LEVERS.values():
        for key, value in lever.choices.get("default", {}).items():
            if "debug_" not in key:
                option = reef.get(key.partition("/")[2])
                assert option.default == value
                assert lever.restart or key.startswith("client/") or "startup" not in option.flags


def test_what_is_live_already_is_no_choice():
    found = space.levers([], {"osd/debug_ms": "5/5", "client/rbd_cache": "false"}, ["scheduler"], restarts=False)
    assert found["message_logging"].choices == {space.FOUND: {}, "default": {"osd/debug_ms": "0/0"}}
    assert (found["client_cache"].default, found["client_cache"].papers) == ("default", space.FOUND)
    assert {"drive_scheduler", "cpu_governor", "osd_threads"} & set(found) == {"drive_scheduler"}


def test_a_search_finds_what_matters_drops_poor_trials_and_restarts_last():
    study = searching.new_study(100, restarts=True)
    runs = list(searching.runs_of(study, searching.EFFECTS))
    chosen = {pair for pair in study.winner.items() if pair[1] != space.FOUND}
    assert chosen == {pair for pair, effect in searching.EFFECTS.items() if effect > 0}
    assert outcome(study).change.low < math.expm1(0.65) < outcome(study).change.high
    assert (len(runs), runs[0]) == (100, study.start)
    assert sum(trial.dropped for trial in study.trials) > len(study.trials) / 3
    restarting = [bool(space.settings_of(one, study.levers, restart=True)) for one in runs]
    assert restarting.index(True) > 55


def test_small_faults_that_the_noise_hides_go_back_to_the_defaults():
    live = {"osd/debug_bluestore": "10/10", "osd/debug_ms": "1/5", "client/debug_objecter": "20/20"}
    small = [(name, label) for name in ("store_logging", "client_logging") for label in ("default", "silent")]
    effects, mended = dict.fromkeys(small, 0.05) | {("message_logging", "default"): 0.5}, 0
    for seed in range(10):
        study = searching.new_study(50, seed).model_copy(update={"levers": space.levers([], live, [], False)})
        list(searching.runs_of(study, effects))
        mended += sum(pair in small for pair in study.winner.items())
    # Of 20, any ten seeds mend 14 to 18, and 2 to 7 if a return to the default had to be proven.
    assert mended >= 11


def test_it_takes_under_half_the_runs_of_a_random_search():
    studies = [searching.new_study(200, seed) for seed in range(7)]
    ours = [searching.runs_until(searching.runs_of(study, searching.EFFECTS), 0.55) for study in studies]
    chance = [searching.runs_until(searching.at_random(studies[0].levers, seed), 0.55) for seed in range(100)]
    assert statistics.median(ours) <= statistics.median(chance) / 2


def test_a_winner_that_is_only_noise_is_confirmed_at_the_stated_rate():
    template, gains = searching.new_study(1), 0
    winner = template.start | {"op_tracker": "untracked"}
    for seed in range(2000):
        study = template.model_copy(update={"seed": seed, "winner": winner, "checks": []})
        list(searching.runs_of(study, {}))
        gains += bool(outcome(study).settings)
    assert gains / 2000 == pytest.approx(0.025, abs=0.01)


def test_a_faster_choice_that_breaks_the_p99_limit_loses():
    study = searching.new_study(70, p99_limit_ms=2)
    list(searching.runs_of(study, searching.EFFECTS, lambda choices: 3 if choices["deferred_writes"] == "never" else 1))
    assert outcome(study).settings
    assert study.winner["deferred_writes"] != "never"


def test_a_stored_study_goes_on_as_it_would_have(tmp_path):
    study = searching.new_study(60)
    for count, choices in enumerate(searching.runs_of(study, searching.EFFECTS)):
        if count % 10 == 0:
            files.save(tmp_path, study)
            assert search.upcoming(files.load(tmp_path, {"study": Study})) == choices
