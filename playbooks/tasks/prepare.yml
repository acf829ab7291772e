---
# Ansible starts a process for each host and task even to skip it, so the tasks that few runs need are behind one include.
- name: Set up the network, the firewall and Ceph's software
  ansible.builtin.include_tasks: provide.yml
  when: plan.network.managed or plan.installing or [plan.firewall, plan.todo.repositories, plan.image] | select | list | length > 0
  tags: [network, firewall, packages]

- name: Plan again, with the new network and the options that the installed Ceph has
  ansible.builtin.include_role:
    name: cephrack.ceph.cluster_plan
    apply: {tags: [always]}
  vars:
    cluster_plan_operation: "{{ plan.operation }}"
    cluster_plan_try_paths: true
  when: (plan.installing or lookup('cephrack.ceph.cephrack_plan', 'outdated')) and not ansible_check_mode
  tags: [always]

# These three roles hand their variables to a module, which validates them.
- name: Tune the operating system
  ansible.builtin.import_role:
    name: cephrack.ceph.os_tuning
    rolespec_validate: false
  when: plan.tuning | length > 0
  tags: [os_tuning]

- name: Lay out the OSD volumes
  ansible.builtin.import_role:
    name: cephrack.ceph.osd_layout
    rolespec_validate: false
  when: plan.layout | length > 0
  tags: [drives]

- name: Tune the drives' queues
  ansible.builtin.import_role:
    name: cephrack.ceph.drive_queues
    rolespec_validate: false
  when: "'osd' in plan.roles"
  tags: [drives]
