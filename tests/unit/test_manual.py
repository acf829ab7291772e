"""The manual's links lead somewhere, and its examples work as far as they can without a rack."""

import json
import re
import shlex

import pytest
import typer
from support.planning import ROOT, plan_site, write
from typer.testing import CliRunner

from cephrack.cli import app

PAGES = {str(path.relative_to(ROOT)): path.read_text() for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))}


def blocks(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page])]


def commands(program):
    lines = (part for block in blocks("sh") for part in re.split(r"\n|&&", block))
    return [shlex.join(words[1:]) for line in lines if (words := shlex.split(line, comments=True))[:1] == [program]]


def anchors(text):
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)}


def misread(plan):
    return [one.message for one in plan.findings if one.code.startswith(("variable-", "option-"))]


def cephrack(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text()), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    assert [path.name for path in ROOT.glob("docs/*.md") if f"(docs/{path.name})" not in PAGES["README.md"]] == []


@pytest.mark.parametrize("line", commands("cephrack"))
def test_a_command_takes_its_arguments(line):
    command, words = typer.main.get_command(app), shlex.split(line)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert command.make_context("cephrack", words).params is not None


@pytest.mark.parametrize("line", commands("ansible-playbook"))
def test_a_playbook_exists_and_takes_its_variables(line, tmp_path):
    words = shlex.split(line.replace("FSID", "5d2a3c1e-7b4f-4c8a-9e61-0f3b7a9d2c45"))
    (playbook,) = (word for word in words if word.endswith(".yml"))
    assert (ROOT / playbook).is_file()
    assert misread(plan_site(tmp_path, extra=[words[at + 1] for at, word in enumerate(words) if word == "-e"])) == []


@pytest.mark.parametrize("block", blocks("yaml", sorted({*PAGES} - {"docs/estimates.md", "docs/new-cluster.md"})))
def test_variables_are_understood(block, tmp_path):
    parts = re.split(r"(?m)^# host_vars/.*\n", block)
    files = dict(zip(("group_vars/osds.yml", "host_vars/n1.example.yml"), parts, strict=False))
    assert misread(plan_site(tmp_path, files)) == []


def test_a_mistyped_example_would_be_noticed(tmp_path):
    assert misread(plan_site(tmp_path, extra=["cephrack_restrat=osd"]))


def test_the_estimates_example_gives_an_estimate(tmp_path):
    (block,) = blocks("yaml", ["docs/estimates.md"])
    assert "IOPS" in cephrack("estimate", str(write(tmp_path, {"rack.yml": block}) / "rack.yml"))


def test_the_new_cluster_is_planned_as_its_page_says(tmp_path):
    page = "docs/new-cluster.md"
    cephrack("init", str(tmp_path), "--profile", re.search(r"--profile (\w+)", PAGES[page])[1])
    write(tmp_path, {block.split()[1]: block for block in blocks("yaml", [page])})
    plan = json.loads(cephrack("plan", "--json", "-i", str(tmp_path / "inventory")))
    assert f"# {sum(len(host['osds']) for host in plan['hosts'].values())} OSDs" in PAGES[page]
    (warning,) = (one["message"] for one in plan["findings"] if one["severity"] != "note")
    assert "are examples" in warning
