---
argument_specs:
  main:
    short_description: Run Ceph's daemons in containers with cephadm, on hosts that have podman and LVM
    options: {}
  image:
    short_description: Get Ceph's container image
    description: The registry's password goes in `engine_cephadm_registry_password`, which stays out of the output.
    options:
      engine_cephadm_image:
        type: str
        description: Its full name. Without one it is the official image, or else the default of the host's cephadm.
        default: ""
      engine_cephadm_official_image:
        type: str
        description: The tag of the official image. Its digest is kept, so that later hosts get the same.
        default: ""
      engine_cephadm_tools:
        type: bool
        description: Take cephadm, `ceph`, `rados` and `rbd` from the image. Otherwise the host needs their packages.
        default: false
      engine_cephadm_use_image:
        type: bool
        description: Make new daemons from it. Before an upgrade this is off, and the image is only fetched.
        default: true
      engine_cephadm_image_file:
        type: str
        description: A file on the controller that holds it. Without one it is pulled.
        default: ""
      engine_cephadm_registry_user:
        type: str
        description: The login for its registry.
        default: ""
  bootstrap:
    short_description: Make the first monitor and manager, and start any daemon but an OSD that is stopped
    options:
      engine_cephadm_fsid: &fsid
        type: str
        required: true
        description: The cluster's id, which /etc/ceph/ceph.conf must name already.
      engine_cephadm_admin: &admin
        type: str
        required: true
        description: The inventory name of the monitor host that has, or will make, the client.admin keyring.
      engine_cephadm_address:
        type: str
        required: true
        description: This host's monitor address, if it is that host.
      engine_cephadm_conf:
        type: dict
        description: Options by section for the first monitor's ceph.conf.
        default: {}
      engine_cephadm_cpus: &cpus
        type: dict
        description: The CPU limit for this host's `mon`, `mgr` and `osd` containers; null for none.
        default: {}
  daemons:
    short_description: Add the hosts to the orchestrator, and bring up the other daemons
    options:
      engine_cephadm_fsid: *fsid
      engine_cephadm_admin: *admin
      engine_cephadm_cpus: *cpus
      engine_cephadm_osds:
        type: list
        elements: dict
        description: This host's OSDs, as for `engine_packages_osds`. The host needs the bootstrap-osd key.
        default: []
      engine_cephadm_timeout: &timeout
        type: int
        description: Seconds to wait for each of the orchestrator's hosts and daemons.
        default: 900
    description: >-
      `engine_cephadm_orchestrator` grows with the cluster, so only the tasks that run once read and check it. It has
      the SSH `user`, the `networks`, the `hosts` with their addresses, and the services that come `first` and `last`,
      each with a `kind`, `hosts`, and `cpus` or a `port`.
  services:
    short_description: Only place the services that come `last` in `engine_cephadm_orchestrator`
    options:
      engine_cephadm_admin: *admin
      engine_cephadm_timeout: *timeout
