"""Runs modules in check mode, and notes which of them have work to do on this host."""

from typing import Any

from ansible.plugins.action import ActionBase

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.run import comparing


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        package.require()
        assert task_vars is not None
        _, args = self.validate_argument_spec({"checks": {"type": "dict", "required": True}})
        self._task.check_mode = True
        readings, warnings = comparing.read(
            args["checks"], lambda name, arguments: self._execute_module(name, arguments, task_vars=task_vars)
        )
        comparing.record(str(task_vars["inventory_hostname"]), readings)
        return {"changed": False, "warnings": warnings}
