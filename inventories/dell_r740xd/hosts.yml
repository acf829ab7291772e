---
# Dell's rack. The group dell_r740xd gives every host the profile of that name.
dell_r740xd:
  vars:
    cephrack_engine: cephadm  # the guide runs its daemons in containers, with the profile's CPU limits
  children:
    osds:
      hosts:
        osd[1:4].dell.example:
    mons:
      hosts:
        osd[1:3].dell.example:
    mgrs:
      hosts:
        osd[1:3].dell.example:
    monitoring:
      hosts:
        admin.dell.example:
          # Table 10. The profile describes a storage host; null cancels what this one lacks.
          cephrack_hardware: {memory_gib: 192, cpu_cores: 24, cpu_threads: 48, public_gbit: 50, cluster_gbit: 0, drives: null, db_drives: null}
    clients:
      hosts:
        client[1:10].dell.example:
          # Table 19 and chapter 4. The guide does not give the load generators' memory.
          cephrack_hardware: {memory_gib: null, cpu_cores: 24, cpu_threads: 48, public_gbit: 50, cluster_gbit: 0, drives: null, db_drives: null}
