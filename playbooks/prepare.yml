---
- name: Prepare the hosts
  hosts: mons:~^(mgrs|osds|mdss|rgws|clients)$
  gather_facts: false
  become: true
  any_errors_fatal: true
  vars_files: [vars/plan.yml]
  tasks:
    - name: End the stage if site.yml has found nothing for it to do
      ansible.builtin.meta: end_play
      when: __is_compared | default(false) and 'prepare' in lookup('cephrack.ceph.cephrack_plan', 'idle')

    - name: Make the plan, unless this run has one
      ansible.builtin.include_role:
        name: cephrack.ceph.cluster_plan
        rolespec_validate: false
        apply: {tags: [always]}
      vars:
        cluster_plan_lock: true
        cluster_plan_try_paths: true
      when: plan.operation | default('') != 'deploy'
      tags: [always]

    - name: Prepare the hosts
      ansible.builtin.import_tasks: tasks/prepare.yml
