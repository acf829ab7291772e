#!/usr/bin/python
# ruff: noqa: E402
from __future__ import annotations

DOCUMENTATION = """
module: cephrack_compare
short_description: Run several modules in check mode, in one call
description:
  - It changes nothing.
  - The action plugin of this name notes which of them found a difference, so that C(site.yml) can leave out a stage
    that has nothing to do. It does not return the readings.
author: The cephrack project (!UNKNOWN)
extends_documentation_fragment: [cephrack.ceph.host]
options:
  checks:
    description: The arguments of each module, by its name. One whose arguments are empty is left out.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Compare the host
  cephrack.ceph.cephrack_compare:
    checks:
      cephrack_os_tuning:
        sysctl: {vm.swappiness: 10}
"""

RETURN = """
readings:
  description: What each module returns in check mode, by its name.
  type: dict
  returned: to the action plugin
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.rack.core.converge import converge
from ..module_utils.rack.modules import together


def main() -> None:
    # The arguments are read twice: whole, and then by each module's own rules, which know the secrets among them.
    AnsibleModule({"checks": {"type": "dict", "required": True, "no_log": True}}, supports_check_mode=True)
    own = {name: {"type": "dict", "options": module.ARGUMENTS} for name, module in together.MODULES.items()}
    converge({"checks": {"type": "dict", "options": own}}, together.compare, locks=lambda params: False)


if __name__ == "__main__":
    main()
