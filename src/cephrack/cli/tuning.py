"""`cephrack tune` and `cephrack experiment`, which run playbooks. Other options go to ansible-playbook."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cephrack import libraries
from cephrack.cli import results
from cephrack.errors import CephrackError
from cephrack.paths import SHARE
from cephrack.tune.experiments import EXPERIMENTS, Experiment

PASSING_ON = {"allow_extra_args": True, "ignore_unknown_options": True}


def play(playbook: str, arguments: list[str], variables: dict[str, Any]) -> int:
    """The site's own copy of the playbook, if this is a site."""
    path = Path(playbook) if Path(playbook).is_file() else SHARE / playbook
    configuration = {} if Path("ansible.cfg").is_file() else {"ANSIBLE_CONFIG": str(SHARE / "ansible.cfg")}
    extra = ["--extra-vars", json.dumps(variables)]
    command = [sys.executable, "-m", "ansible", "playbook", str(path), *arguments, *extra]
    return subprocess.run(command, env={**configuration, **os.environ}, check=False).returncode


def tune(
    context: typer.Context,
    workload: Annotated[
        str | None, typer.Option(help="One of the suite's, or a mix such as a,b or a=3,b=1. Default: randwrite_4k.")
    ] = None,
    budget: Annotated[str | None, typer.Option(help="Such as 20m or 2h. Default: 1h.")] = None,
    p99_ms: Annotated[float | None, typer.Option(help="A limit on the 99th percentile.")] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write a gain's overlay into the inventory.")] = False,
) -> None:
    """Search for better settings, as playbooks/tune.yml does. Other options go to ansible-playbook."""
    libraries.require("A search", *libraries.SEARCH)
    given: dict[str, Any] = {"workload": workload, "budget": budget, "p99_ms": p99_ms}
    if workload and {",", "="} & set(workload):
        pairs = (part.strip().partition("=") for part in workload.split(",") if part.strip())
        given |= {"workload": None, "mix": {name: weight or 1 for name, _, weight in pairs}}
    goal = {key: value for key, value in given.items() if value is not None}
    variables = {"cephrack_tune": goal} if goal else {}
    if not apply:
        raise typer.Exit(play("playbooks/tune.yml", context.args, variables))
    from cephrack.cli import applying

    applying.search_and_apply(context.args, lambda: play("playbooks/tune.yml", context.args, variables))


def experiment(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="\n\n".join(f"{k}: {v.about}" for k, v in EXPERIMENTS.items()))],
    values: Annotated[str | None, typer.Option(help="The variants, such as 1,2. The first is the reference.")] = None,
    results_dir: Annotated[Path, typer.Option(help="Gets a folder of the experiment's name.")] = Path("results"),
) -> None:
    """Benchmark each variant of one of the papers' experiments, and compare. Other options go to ansible-playbook."""
    if name not in EXPERIMENTS:
        raise CephrackError(f"There is no experiment {name!r}. Put one of these first: {', '.join(EXPERIMENTS)}.")
    chosen, folder = EXPERIMENTS[name], (results_dir / name).absolute()
    names = list(dict.fromkeys(value.strip() for value in values.split(","))) if values else list(chosen.values)
    try:
        variants = {value: chosen.variables(value) for value in names}
    except KeyError as error:
        raise CephrackError(f"{name} has no variant {error}. It has {' and '.join(chosen.values)}.") from None
    if len(variants) < 2:
        raise CephrackError("An experiment needs at least two values.")
    if {"--check", "-C"} & set(context.args):
        raise CephrackError("An experiment has no check mode. Use benchmark.yml --check to see what each run takes.")
    libraries.require("An experiment", *libraries.BENCHMARK)
    _run_variants(chosen, variants, folder, context.args)
    if chosen.playbook:
        require_difference(chosen, folder, names)
    results.compare_as({chosen.words(value): folder / value for value in variants}, folder / "comparison.html")
    print(f"Report: {folder / 'comparison.html'}")


def require_difference(chosen: Experiment, folder: Path, values: list[str]) -> None:
    """A playbook that found nothing to change leaves two runs on one cluster, whose noise could pass for an effect."""
    from cephrack.measure import comparison, files
    from cephrack.measure.model import Benchmark

    first, *others = (files.load(folder / value, {"benchmark": Benchmark}) for value in values)
    for value, other in zip(values[1:], others, strict=True):
        if not comparison.differences([first, other]):
            raise CephrackError(
                f"The cluster was the same for {chosen.words(values[0])} and for {chosen.words(value)}, so there is "
                f"nothing to compare. This experiment needs {chosen.needs}. Delete {folder} to start again."
            )


def _run_variants(chosen: Experiment, variants: dict[str, dict[str, Any]], folder: Path, arguments: list[str]) -> None:
    from cephrack.measure import files
    from cephrack.measure.model import Benchmark

    # While this file exists, the cluster may not be as its inventory has it.
    altered = folder / ".altered"
    common = {"cephrack_results_dir": str(folder), "cephrack_require_empty": chosen.needs_empty}

    def run(playbook: str, variables: dict[str, Any], *more: str) -> None:
        if play(playbook, [*arguments, *more], common | variables):
            state = " The cluster may be as a variant left it until then." if altered.exists() else ""
            raise CephrackError(f"{playbook} stopped with the error above. Run the same command to go on.{state}")

    def alter(playbook: str, variables: dict[str, Any]) -> None:
        # An interrupted rebuild has to finish before anything else can run. It keeps data, if any has come since.
        if not altered.exists():
            run("playbooks/benchmark.yml", {}, "--check")
            files.write(altered, "")
        run(playbook, variables)

    for value, variables in variants.items():
        if not (
            (folder / value / files.NAME).exists() and files.load(folder / value, {"benchmark": Benchmark}).finished
        ):
            if chosen.playbook:
                alter(chosen.playbook, variables)
            run("playbooks/benchmark.yml", variables | {"cephrack_label": value, "cephrack_keep_benchmark_data": False})
    if chosen.playbook and altered.exists():
        run(chosen.playbook, {})
        altered.unlink()
