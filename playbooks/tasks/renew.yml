---
- name: Take the old OSDs out
  ansible.builtin.include_role:
    name: cephrack.ceph.osd_retire
  when: inventory_hostname == osd_retire_job.host

- name: Create the new OSDs
  when: not plan.request.retire_only and not ansible_check_mode
  block:
    - name: Plan again, with the drives as they are now
      ansible.builtin.include_role:
        name: cephrack.ceph.cluster_plan
      vars:
        cluster_plan_operation: "{{ plan.operation }}"

    - name: Prepare the host
      ansible.builtin.import_tasks: prepare.yml

    - name: Create the OSDs
      ansible.builtin.import_tasks: deploy.yml

    - name: Mark the new OSDs in, and wait for backfill
      ansible.builtin.include_role:
        name: cephrack.ceph.osd_retire
        tasks_from: finish
      when: inventory_hostname == osd_retire_job.host

    - name: Configure the cluster
      ansible.builtin.import_tasks: configure.yml

    - name: Verify the cluster
      ansible.builtin.import_role:
        name: cephrack.ceph.cluster_verify
      tags: [verify]
