"""Runs modules in check mode and keeps what they would change; or, with `report`, shows and writes it all."""

from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ansible_collections.cephrack.ceph.plugins.plugin_utils import package

with package.importing():
    from cephrack.errors import CephrackError
    from cephrack.run import audit, bios, comparing, report, store


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        package.require()
        assert task_vars is not None
        args = self._task.args
        if args.get("report"):
            return self._report(Path(args["report"]), store.load("cluster", "plan")["fsid"])
        self._task.check_mode = True
        host = audit.CLUSTER if self._task.run_once else str(task_vars["inventory_hostname"])
        own = store.load("host", host) or {}
        drift = {"plan": own.get("unbuilt", []), "cephrack_bios": bios.drift(host) if bios.has_bmc(host) else []}
        readings, _ = comparing.read(
            args["checks"], lambda name, arguments: self._execute_module(name, arguments, task_vars=task_vars)
        )
        for module, result in readings.items():
            failure = {"subject": module, "wanted": "a reading", "found": result.get("msg"), "wins": None}
            drift[module] = [failure] if result.get("failed") else result["drift"]
        # The cluster's part grows with it, so a host without drift does not load it.
        origins = store.load("cluster", "plan")["origins"] if any(drift.values()) else {}
        audit.record(host, drift, origins | own.get("origins", {}))
        return {"changed": False}

    def _report(self, path: Path, fsid: str) -> dict[str, Any]:
        differences = audit.collect(report.findings())
        try:
            audit.write(path, fsid, differences)
        except CephrackError as error:
            return {"failed": True, "msg": str(error)}
        if not differences:
            Display().display(f"Nothing differs from the plan. Wrote {path}.")
            return {"changed": False}
        Display().display(audit.table(differences, max(Display().columns, 150)))
        return {"failed": True, "msg": f"Differences from the plan: {len(differences)}. They are also in {path}."}
