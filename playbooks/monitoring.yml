---
# Does nothing unless the inventory has a host in the group monitoring.
- name: Set up monitoring
  hosts: mons:~^(mgrs|osds|mdss|rgws|clients|monitoring)$
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars_files: [vars/plan.yml]
  tasks:
    - name: End the play if no host is for monitoring
      ansible.builtin.meta: end_play
      when: groups.monitoring | default([]) | length == 0
      tags: [always]

    - name: Set up monitoring
      tags: [monitoring]
      block:
        - name: Make the plan, now with the monitoring hosts
          ansible.builtin.include_role:
            name: cephrack.ceph.cluster_plan
          vars:
            cluster_plan_operation: monitoring
            cluster_plan_lock: true

        - name: Open the firewall
          ansible.builtin.include_role:
            name: cephrack.ceph.host_firewall
          when: plan.firewall | length > 0

        - name: Enable EPEL and CRB
          ansible.builtin.include_role:
            name: cephrack.ceph.engine_packages
            tasks_from: extras
          when: plan.todo.repositories | length > 0

        - name: Run the services
          ansible.builtin.include_role:
            name: cephrack.ceph.cluster_monitoring
