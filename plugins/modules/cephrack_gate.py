#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_gate
short_description: Guard the steps of a rolling restart
description:
  - Runs on a monitor host. M(cephrack.ceph.cephrack_restart) restarts the daemons between the steps V(hold) and
    V(await).
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host, cephrack.ceph.host.waiting]
options:
  step:
    description:
      - V(order) sorts the restarts into steps. V(hold) waits until the daemons are ok to stop, and sets C(noout) on the
        OSDs among them.
      - V(await) waits until the daemons are back. V(release) clears the C(noout) flags that cephrack set, and no
        others.
    type: str
    required: true
    choices: [order, hold, await, release]
  hosts:
    description: For V(order), the result of M(cephrack.ceph.cephrack_restart) by host.
    type: dict
    default: {}
  daemons:
    description: For V(hold) and V(await), daemons such as C(osd.3).
    type: list
    elements: str
    default: []
  baseline:
    description: For V(hold) and V(await), the RV(baseline) that V(order) returned. V(order) keeps one that it is given.
    type: dict
    default: {}
  incarnations:
    description: For V(await), the RV(incarnations) that V(hold) returned.
    type: dict
    default: {}
  outage:
    description: Allow restarting a monitor of fewer than three, and a metadata server without a standby.
    type: bool
    default: false
  timeout:
    description: Seconds to wait.
    type: int
    default: 900
"""

EXAMPLES = """
- name: Clear the flags of an interrupted restart
  cephrack.ceph.cephrack_gate:
    step: release
"""

RETURN = """
steps:
  description: The restarts in order, each with its C(host), C(daemons) and C(reboot), and C(stranded) if they are down.
  type: list
  returned: for the step order
baseline:
  description: The OSDs that are down and the health checks that are raised before any restart.
  type: dict
  returned: for the step order
incarnations:
  description: For each daemon that is up, a number that its restart changes.
  type: dict
  returned: for the step hold
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_gate import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
