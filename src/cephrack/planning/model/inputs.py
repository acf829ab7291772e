"""What playbooks and roles read of the plan. The parts that a module takes whole are declared in rack.inputs.

A type that is not total is empty where it does not apply.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    from plugins.module_utils.rack import inputs as rack

Sections = dict[str, dict[str, str]]


class Network(TypedDict, total=False):
    managed: bool
    backend: str
    rollback_seconds: int
    disturb: bool


class Repository(TypedDict, total=False):
    family: str
    kind: str
    release: str
    suite: str
    url: str
    key: str


class Extras(TypedDict, total=False):
    enable: list[str]
    subscribe: list[str]
    signing_keys: list[str]
    install: list[str]


class Image(TypedDict, total=False):
    name: str
    official: str
    file: str
    registry_user: str
    registry_password: str
    tools: bool


class Container(TypedDict, total=False):
    cpus: dict[str, float | None]


class Orchestrator(TypedDict, total=False):
    user: str
    networks: dict[str, str]
    hosts: dict[str, str | None]
    first: list[rack.Service]
    last: list[rack.Service]


class Monitoring(TypedDict, total=False):
    address: str
    services: list[str]
    targets: list[rack.Target]


class ManagerModules(TypedDict, total=False):
    modules: list[str]
    addresses: dict[str, str | None]


class Request(TypedDict, total=False):
    auto_restart: bool
    restart: list[str]
    reboot: str
    restart_timeout_s: int
    drain_timeout_s: int
    confirm_outage: bool
    confirm_data_movement: bool
    retire_only: bool
    audit_file: str
    export_dir: str


class Measuring(TypedDict, total=False):
    packages: list[str]
    clock_offset: float
    sysctls: list[str]
    is_client: bool


class Todo(TypedDict):
    install: list[str]
    repositories: Extras
    image: bool
    daemons: dict[str, str]
    stopped: list[str]


class Conf(TypedDict):
    present: Sections
    absent: dict[str, list[str]]


class UpstreamSource(TypedDict):
    origin: str
    repository: str
    release: str


class Crush(TypedDict):
    locations: dict[str, dict[str, str]]
    rules: list[rack.CrushRule]
    profiles: dict[str, dict[str, str]]


class S3(TypedDict, total=False):
    zone: str
    data_pool: str
    index_pool: str
    users: list[rack.S3User]
    self_signed: list[str]


class Kubernetes(TypedDict):
    namespace: str
    pool: str | None
    data_pool: str | None
    filesystem: str | None


class Export(TypedDict):
    keys: list[str]
    openstack: dict[str, str]
    kubernetes: Kubernetes | None
    zone: str
    # The S3 users, each with the access key that the site gives it.
    users: dict[str, str | None]
    endpoint: str | None
    self_signed: bool
    # By client host, its versions of `ceph` and of the `kernel`.
    versions: dict[str, dict[str, str | None]]


class Install(TypedDict):
    packages: list[str]
    repository: Repository
    extras: Extras


class Upgrade(TypedDict, total=False):
    version: str
    release: str
    image: str
    stages: list[rack.Stage]
    installs: dict[str, Install]
    canary: str
    expected: list[str]
    key_holders: dict[str, list[str]]
    client_keys: list[str]


class SecretOption(TypedDict):
    """Its section and its name, and where a daemon has its value."""

    who: str
    name: str
    host: str
    daemon: str


class Adoption(TypedDict, total=False):
    fsid: str
    image: str
    names: dict[str, str]
    moved: Sections
    secrets: list[SecretOption]
    kept: Sections
    planned: Sections
    exempt: list[str]
    strict: bool
    expected: list[str]
    metadata_hosts: list[str]
    port: int


class Maintenance(TypedDict, total=False):
    host: str
    watcher: str
    daemons: list[str]
    stopped: bool
    cephadm: bool


class SharedInputs(TypedDict):
    """In `plan`, and the same for every host."""

    monitors_first: bool
    operation: str
    engine: str
    deploys: bool
    is_upstream: bool
    fsid: str | None
    admin: str | None
    deputy: str | None
    request: Request
    at_start: dict[str, list[str]]
    holds_flags: bool
    on_trial: bool
    pinning_new_osds: bool
    monitors: dict[str, str]
    cluster_exists: bool
    is_at_rest: bool
    installing: bool
    daemon_conf: Sections
    deploying: bool
    upstream_creates: bool
    unused_ids: list[str]
    manager_modules: ManagerModules
    pools_may_change: bool
    wire: dict[str, str]
    wire_restart: bool
    rbd_pools: list[str]
    # Those of locations, crush, keys, filesystems and s3 that the site has.
    parts: list[str]
    tree_may_change: bool
    keys_may_change: bool
    # Whether a metadata server or a gateway is still to come up.
    starting_services: bool
    certificate_digest: str | None


class HostInputs(TypedDict):
    """The rest of `plan`: the fields of a HostPlan, and then what follows from them."""

    hostname: str
    roles: list[str]
    address: str | None
    osds: list[rack.Osd]
    drives: str
    osd_memory_target: int | None
    memory: dict[str, float]
    sysctl: dict[str, str]
    tuning: rack.Tuning
    interfaces: list[rack.Interface]
    network: Network
    network_pending: bool
    paths: list[rack.Path]
    firewall: rack.Firewall
    layout: list[rack.DriveLayout]
    queues: list[rack.Queue]
    repository: Repository
    ceph_conf: Sections
    conf_options: dict[str, list[str]]
    options: Sections
    origins: dict[str, str]
    pins_new_osds: bool
    kept_volumes: list[str]
    keys: list[rack.Key]
    copy_admin_key: bool
    image: Image
    container: Container
    monitoring: Monitoring
    todo: Todo
    crush_location: dict[str, str]
    classes: dict[str, int]
    keyrings: list[rack.Key]
    gateway: str | None
    starts: list[str]
    balancer: rack.Balancer
    had_balancer: bool

    runs_daemons: bool
    own_packages: list[str]
    upstream_source: UpstreamSource
    conf_now: Conf
    conf: Conf
    own_daemons: list[str]
    own_keys: list[rack.Key]
    owed: list[rack.OwedRestart]
    has_job: bool
    create_osds: bool
    dmcrypt: bool
    unbuilt: list[dict[str, Any]]
    lvm_volumes: list[dict[str, str]]
    measuring: Measuring


class PurgeInputs(TypedDict):
    """All of `plan` in a purge, but for the operation's name."""

    fsid: str | None
    kept_volumes: list[str]


class ClusterInputs(TypedDict):
    """`cluster_wide`, for the tasks that run once."""

    fsid: str | None
    origins: dict[str, str]
    database: Sections
    secrets: Sections
    unseen: list[str]
    orchestrator: Orchestrator
    jobs: list[rack.Job]
    pools: list[rack.Pool]
    crush: Crush
    client_keys: list[rack.ClientKey]
    filesystems: list[rack.FileSystem]
    s3: S3
    certificate: str | None
    export: Export
    expect: rack.Expected
    notes: list[str]
    upgrade: Upgrade
    adoption: Adoption
    maintenance: Maintenance
