#!/usr/bin/python
# ruff: noqa: E402

from __future__ import annotations

DOCUMENTATION = """
module: cephrack_filesystems
short_description: Create and adjust CephFS file systems
description:
  - Runs on a monitor host. No file system is ever removed, and none loses a pool.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  filesystems:
    description: The file systems. Their pools must exist.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: Its name.
        type: str
        required: true
      metadata_pool:
        description: The pool of its metadata.
        type: str
        required: true
      data_pools:
        description: The pools of its data. New files go to the first.
        type: list
        elements: str
        required: true
      active:
        description: The number of active metadata servers. Without one, it stays as it is.
        type: int
      standby_replay:
        description: Whether a standby follows the journal of each active server.
        type: bool
      subvolume_groups:
        description: The subvolume groups that it must have.
        type: list
        elements: str
        default: []
  served:
    description: Whether there are metadata servers yet. Without them, subvolume groups are left for later.
    type: bool
    default: true
  timeout:
    description: Seconds to wait for an active metadata server.
    type: int
    default: 600
"""

EXAMPLES = """
- name: Create a file system
  cephrack.ceph.cephrack_filesystems:
    filesystems:
      - {name: cephfs, metadata_pool: cephfs_metadata, data_pools: [cephfs_data]}
"""

RETURN = """
drift:
  description: The differences, each with its C(subject) and the values C(wanted) and C(found).
  type: list
  returned: in check mode
"""

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules.cephrack_filesystems import ARGUMENTS, compare

if __name__ == "__main__":
    converge(ARGUMENTS, compare)
