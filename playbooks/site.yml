---
- name: Probe the hosts and make the plan
  ansible.builtin.import_playbook: preflight.yml
  vars:
    cluster_plan_lock: true

- name: Compare the rack with the plan
  hosts: mons:~^(mgrs|osds|mdss|rgws|clients)$
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars_files: [vars/plan.yml, vars/audit.yml]
  tasks:
    - name: Find the stages that have nothing to do
      cephrack.ceph.cephrack_compare:
        checks: "{{ host_checks | combine(cluster_settings if inventory_hostname == plan.admin else {}) }}"
      when: plan.is_at_rest

- name: Prepare the hosts
  ansible.builtin.import_playbook: prepare.yml
  vars:
    __is_compared: true

- name: Create the daemons
  ansible.builtin.import_playbook: deploy.yml
  vars:
    __is_compared: true

- name: Apply options, pools and clients, and verify the result
  ansible.builtin.import_playbook: configure.yml
  vars:
    __is_compared: true

- name: Set up monitoring, if the inventory has a host for it
  ansible.builtin.import_playbook: monitoring.yml
