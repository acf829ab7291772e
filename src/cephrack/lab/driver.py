"""A lab driven from Python, through the same commands that a person would type. The tests and benchmarks use it."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cephrack.errors import CephrackError
from cephrack.lab import access, inventory
from cephrack.lab.model import Lab
from cephrack.lab.shell import run
from cephrack.paths import SHARE

BIN = Path(sys.executable).parent
# With the recap that `Played` counts, and without Molecule's colours, which would split words.
USUAL_OUTPUT = {"ANSIBLE_STDOUT_CALLBACK": "ansible.builtin.default", "ANSIBLE_FORCE_COLOR": "0"}

_PLAY_SECONDS = 3600


@dataclass(frozen=True)
class Played:
    status: int
    output: str
    seconds: float

    @property
    def changed(self) -> int:
        counts = re.findall(r"ok=\d+ +changed=(\d+)", self.output.rpartition("PLAY RECAP")[2])
        if not counts:
            raise CephrackError(f"The playbook printed no recap:\n{self.output[-3000:]}")
        return sum(map(int, counts))

    def refused(self, *phrases: str) -> "Played":
        """Raise unless the run failed, changed nothing and said all of this."""
        missing = [phrase for phrase in phrases if phrase not in " ".join(self.output.split())]
        if not self.status or self.changed or missing:
            raise CephrackError(f"The playbook did not refuse with {missing or phrases}:\n{self.output[-5000:]}")
        return self

    def succeeded(self) -> "Played":
        if self.status:
            before_recap = self.output.partition("\nPLAY RECAP")[0]
            raise CephrackError(f"The playbook failed:\n{before_recap[-5000:]}")
        return self


class Driver:
    @property
    def lab(self) -> Lab:
        return Lab.load()

    @property
    def nodes(self) -> list[str]:
        return [node.name for node in self.lab.nodes]

    def ssh(self, node: str, script: str, timeout: float = 300) -> str:
        return run(*access.ssh_command(self.lab.node(node)), f"set -eo pipefail\n{script}", timeout=timeout)

    def ceph(self, command: str) -> Any:
        return json.loads(self.ssh("node1", f"ceph --connect-timeout 120 {command} --format json"))

    def command(self, *arguments: str, playbook: Path = SHARE / "site.yml") -> list[str]:
        return [str(BIN / "ansible-playbook"), "--inventory", str(inventory.directory()), str(playbook), *arguments]

    def operate(self, name: str, *arguments: str, **variables: Any) -> Played:
        """Run one of playbooks/, with these extra variables."""
        extra, config = json.dumps(variables), {"ANSIBLE_CONFIG": str(SHARE / "ansible.cfg")}
        return self.play("-e", extra, *arguments, playbook=SHARE / "playbooks" / f"{name}.yml", env=config)

    def play(
        self, *arguments: str, playbook: Path = SHARE / "site.yml", env: Mapping[str, str] | None = None
    ) -> Played:
        started = time.monotonic()
        done = subprocess.run(
            self.command(*arguments, playbook=playbook),
            cwd=playbook.parent,
            env={**os.environ, **USUAL_OUTPUT, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=_PLAY_SECONDS,
        )
        return Played(done.returncode, done.stdout, time.monotonic() - started)

    def set_variables(self, name: str, variables: Mapping[str, Any]) -> None:
        """Change a file of the inventory, such as host_vars/node1.yml."""
        inventory.dump(name, inventory.load(name) | dict(variables))


@contextmanager
def fresh_lab(name: str, *options: str) -> Iterator[Driver]:
    """`options` are those of `cephrack lab up`."""
    os.environ["CEPHRACK_LAB"] = name
    run(BIN / "cephrack", "lab", "down", timeout=300)
    try:
        run(BIN / "cephrack", "lab", "up", *options, timeout=_PLAY_SECONDS)
        yield Driver()
    finally:
        run(BIN / "cephrack", "lab", "down", timeout=300)
