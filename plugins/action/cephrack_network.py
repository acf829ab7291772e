"""Puts a network change on trial, and confirms it over a new connection. Unconfirmed, the host rolls it back."""

import contextlib
import time
from typing import Any

from ansible.errors import AnsibleConnectionFailure
from ansible.plugins.action import ActionBase

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.run import store

# How long the rollback itself may take.
_RETURN_SECONDS = 180


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        package.require()
        result: dict[str, Any] = self._execute_module("cephrack.ceph.cephrack_network", task_vars=task_vars)
        if result.get("failed") or not result.pop("on_trial") or self._task.check_mode:
            return result
        store.save("cluster", "outdated", True)
        deadline = time.monotonic() + int(self._task.args.get("rollback_seconds") or 120) + _RETURN_SECONDS
        cause = "the controller could not reach the host"
        self._shorten_timeout()
        # A connection made before the change has taken effect proves nothing, and the module that it started runs on
        # when the host is cut off. So the links are first seen as wanted, and only the next connection confirms.
        step = "inspect"
        while time.monotonic() < deadline:
            # A connection that is open may outlive the addresses that it was made with, and then hangs.
            self._connection.reset()
            time.sleep(4 if step == "inspect" else 1)
            try:
                answer = self._execute_module(
                    "cephrack.ceph.cephrack_network", {**self._task.args, step: True}, None, task_vars
                )
            except AnsibleConnectionFailure:
                cause = "the controller could not reach the host"
                continue
            if answer.get("failed"):
                return {"failed": True, "msg": f"{answer['msg']}\nWith the change, {cause}. Correct the interfaces."}
            if answer["waiting_for"]:
                step, cause = "inspect", "; ".join(answer["waiting_for"])
            elif step == "confirm":
                return result
            else:
                step, cause = "confirm", "the confirmation came too late"
        return {"failed": True, "msg": "The host has not come back, though its rollback was due. Look at its console."}

    def _shorten_timeout(self) -> None:
        with contextlib.suppress(KeyError):
            self._connection.set_option("timeout", 10)
            alive = "-o ServerAliveInterval=5 -o ServerAliveCountMax=3"
            self._connection.set_option("ssh_extra_args", f"{self._connection.get_option('ssh_extra_args')} {alive}")
