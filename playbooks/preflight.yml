---
# Changes nothing, and stops the run if the plan has an error.
- name: Preflight
  hosts: mons:~^(mgrs|osds|mdss|rgws|clients)$
  gather_facts: false
  become: true
  any_errors_fatal: true
  tasks:
    - name: Make the plan
      ansible.builtin.import_role:
        name: cephrack.ceph.cluster_plan
        rolespec_validate: false
      vars:
        cluster_plan_try_paths: true
      tags: [always]
