#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_os_tuning
short_description: Tune the kernel and Ceph's allocator
description: The values apply now and at every boot. The host is not rebooted.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  sysctl:
    description: Values by sysctl key. A key that is dropped gets its original value back.
    type: dict
    default: {}
  settings:
    description: The other settings. One that is left out is not touched, or gets its original value back.
    type: dict
    default: {}
    suboptions:
      transparent_hugepages:
        description: When the kernel uses transparent huge pages.
        type: str
        choices: [always, madvise, never]
      cpu_governor:
        description: The CPU frequency governor.
        type: str
      cpu_max_wake_latency_us:
        description: Idle states that take longer to wake from are not used.
        type: int
      tcmalloc_cache_bytes:
        description: The thread cache of the daemons' allocator.
        type: int
      open_files:
        description: The daemons' limit on open files.
        type: int
      encrypted_osds:
        description: Keep an OSD's unit from starting until ceph-volume has unlocked its volume.
        type: bool
        default: false
      boot_options:
        description: Options to add to the kernel's command line.
        type: list
        elements: str
        default: []
      irqbalance:
        description: Whether irqbalance runs.
        type: bool
      lldp:
        description: Start lldpd.
        type: bool
        default: false
      time_sync:
        description: Start chrony unless a time service runs.
        type: bool
        default: true
"""

EXAMPLES = """
- name: Tune a storage host
  cephrack.ceph.cephrack_os_tuning:
    sysctl: {vm.swappiness: 10}
    settings: {transparent_hugepages: never, cpu_governor: performance}
"""

RETURN = """
missing_packages:
  description: The packages of services that are wanted and not installed. Install them and run the module again.
  type: list
  returned: success
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_os_tuning import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
