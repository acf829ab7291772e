---
# -e cephrack_host=NAME names it. It may be dead, so the play runs on the others.
- name: Remove a host
  hosts: "mons:~^(mgrs|osds|mdss|rgws|clients)$:!{{ cephrack_host | default('none.invalid') }}"
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars_files: [vars/plan.yml]
  tasks:
    - name: Make the plan
      ansible.builtin.import_role:
        name: cephrack.ceph.cluster_plan
      vars:
        cluster_plan_operation: remove_host
        cluster_plan_lock: true
      tags: [always]

    - name: Drain the host and remove it from the cluster
      ansible.builtin.include_role:
        name: cephrack.ceph.osd_retire
      when: inventory_hostname == ansible_play_batch[0]

    - name: Zap its OSDs and remove its keys
      ansible.builtin.include_role:
        name: cephrack.ceph.cluster_purge
        apply:
          delegate_to: "{{ osd_retire_job.host }}"
      vars:
        cluster_purge_keep: "{{ osd_retire_job.keep }}"
      when: inventory_hostname == ansible_play_batch[0] and osd_retire_job.reachable

    - name: Close the record
      ansible.builtin.include_role:
        name: cephrack.ceph.osd_retire
        tasks_from: finish
      when: inventory_hostname == ansible_play_batch[0]

    - name: Tell the others where the monitors are
      ansible.builtin.import_tasks: tasks/configure.yml

    - name: Verify the cluster
      ansible.builtin.import_role:
        name: cephrack.ceph.cluster_verify
      tags: [verify]
      vars:
        cluster_verify_notes: ["removed   {{ osd_retire_job.host }}; now take it out of the inventory"]
