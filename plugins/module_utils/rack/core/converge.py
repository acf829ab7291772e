"""The shape of every module: read, compare, and apply the difference unless in check mode."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar

from . import system, waiting
from .system import HostError

_LOCK = "/run/cephrack.lock"
_LOCK_SECONDS = 1800
# For the arguments of a module whose action plugin calls it in turns: see rack.core.waiting.
IN_TURNS = {"waited": {"type": "float"}}

Params = TypeVar("Params")


def drift(subject: str, wanted: str | None, found: str | None, wins: str | None = None) -> dict[str, Any]:
    return {"subject": subject, "wanted": wanted, "found": found, "wins": wins}


@dataclass
class Change:
    subject: str
    before: str | None
    after: str | None
    apply: Callable[[], object]
    # For an audit: what decides the value that was found.
    wins: str | None = None

    def diff(self) -> dict[str, str]:
        def text(value: str | None) -> str:
            return "" if value is None else value.rstrip("\n") + "\n"

        headers = {"before_header": self.subject, "after_header": self.subject}
        return {"before": text(self.before), "after": text(self.after), **headers}


@dataclass
class Work:
    """What a module found to do. `finish` runs after the changes, and only if there were any."""

    changes: list[Change] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Differences that the module cannot mend. With the changes, they are what an audit reports.
    drift: list[dict[str, Any]] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    finish: Callable[[], object] | None = None

    def differences(self) -> list[dict[str, Any]]:
        return [*(drift(one.subject, one.after, one.before, one.wins) for one in self.changes), *self.drift]


def file_change(path: str, content: str | None, then: Callable[[], object] | None = None) -> list[Change]:
    """The change that gives the file this content, or removes it for None."""
    before = system.read(path)
    if before == content:
        return []

    def apply() -> None:
        system.replace(path, content)
        if then:
            then()

    return [Change(path, before, content, apply, wins=path)]


def converge(
    argument_spec: dict[str, Any],
    compare: Callable[[Params, bool], Work],
    locks: Callable[[Params], bool] = lambda params: True,
) -> None:
    """Run a module. `compare` gets the parameters and whether this is check mode. What only reads `locks` nothing."""
    # `cephrack schema` runs this package where there is no Ansible.
    from ansible.module_utils.basic import AnsibleModule

    module = AnsibleModule(argument_spec=argument_spec, supports_check_mode=True)
    is_locking = not module.check_mode and locks(module.params)
    waiting.begin(is_locking, module.params.get("waited"))
    try:
        if os.geteuid():
            raise HostError("cephrack needs root on the hosts. Let the SSH user run sudo; -K asks for its password.")
        # A module that is making a change outlives a killed controller, so the next run's waits for it.
        with system.locked(_LOCK, _LOCK_SECONDS, module._name) if is_locking else nullcontext():
            work = compare(module.params, module.check_mode)
            if work.changes and not module.check_mode:
                for change in work.changes:
                    change.apply()
                if work.finish:
                    work.finish()
    except waiting.Unfinished as reason:
        module.exit_json(changed=False, unfinished=system.redact(str(reason)))
    except (HostError, OSError, waiting.Abandoned) as error:
        module.fail_json(msg=system.redact(str(error)), exception=None)
    for warning in work.warnings:
        module.warn(f"{os.uname().nodename}: {warning}")
    if module.check_mode:
        work.result["drift"] = work.differences()
    module.exit_json(changed=bool(work.changes), diff=[change.diff() for change in work.changes], **work.result)
