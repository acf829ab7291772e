#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_drive_queues
short_description: Set the readahead and I/O scheduler of drives
description: The values apply now and at every boot.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  drives:
    description: The drives. One that is dropped gets its original values back.
    type: list
    elements: dict
    required: true
    suboptions:
      drive:
        description: The drive's WWN or serial, or one of its paths.
        type: str
        required: true
      readahead_kb:
        description: Readahead in KiB.
        type: int
      scheduler:
        description: The I/O scheduler.
        type: str
      volumes:
        description: Logical volumes on the drive, as C(group/volume), that get the same readahead.
        type: list
        elements: str
        default: []
"""

EXAMPLES = """
- name: Tune an NVMe drive
  cephrack.ceph.cephrack_drive_queues:
    drives:
      - {drive: /dev/nvme0n1, readahead_kb: 128, scheduler: none}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_drive_queues import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
