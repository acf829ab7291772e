"""The parts of the plan that clients see: the CRUSH map, capacity, keys, file systems and S3."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class CrushRule:
    name: str
    root: str = "default"
    failure_domain: str = "host"
    device_class: str | None = None
    # The erasure-code profile that it is made from.
    profile: str | None = None
    default: bool = False


@dataclass
class Crush:
    """What the site states of the map. All else in it is left alone."""

    # By short host name, the buckets above it by their type, from the root down.
    locations: dict[str, dict[str, str]] = field(default_factory=dict)
    rules: list[CrushRule] = field(default_factory=list)
    profiles: dict[str, dict[str, str]] = field(default_factory=dict)
    # Whether a host that holds OSDs would move.
    moves_hosts: bool = False


@dataclass
class Capacity:
    device_class: str | None
    osds: int
    raw_bytes: int | None
    failure_domain: str
    usable_bytes: int | None
    # Without the largest failure domain, and whether the others could then hold every copy.
    usable_after_loss_bytes: int | None
    heals: bool
    pgs_per_osd: int


@dataclass
class ClientKey:
    name: str
    caps: dict[str, str]
    # The groups whose hosts get its keyring.
    hosts: list[str] = field(default_factory=list)
    # The variable that asks for it, for messages.
    where: str = ""
    secret: str | None = field(default=None, repr=False)


@dataclass
class FileSystem:
    name: str
    metadata_pool: str
    data_pools: list[str]
    # None leaves it as it is.
    active: int | None
    standby_replay: bool | None = None
    subvolume_groups: list[str] = field(default_factory=list)


@dataclass
class S3User:
    name: str
    display_name: str | None
    quota_bytes: int | None
    access_key: str | None = field(repr=False)
    secret_key: str | None = field(repr=False)


@dataclass
class S3:
    zone: str
    data_pool: str
    index_pool: str
    users: list[S3User]
    # Where clients go.
    endpoint: str | None = None
    # The site's certificate with its key, or the names for one that a monitor makes.
    certificate: str | None = field(default=None, repr=False)
    self_signed: list[str] = field(default_factory=list)
    digest: str | None = None


@dataclass
class Balancer:
    """One gateway host's haproxy, and with `peers` or a shared address its keepalived."""

    address: str
    port: int
    # By short host name, each gateway's address and port.
    gateways: dict[str, str]
    tls: bool
    # For a shared address: its link, this host's own address, and the other hosts'.
    interface: str | None = None
    source: str | None = None
    peers: list[str] = field(default_factory=list)
    router_id: int | None = None


@dataclass
class Kubernetes:
    namespace: str
    pool: str | None
    data_pool: str | None
    filesystem: str | None


@dataclass
class Services:
    keys: list[ClientKey] = field(default_factory=list)
    # Whether a key that exists would change.
    keys_may_change: bool = False
    # The pools that client.cephrack reaches.
    client_pools: list[str] = field(default_factory=list)
    # Whether the role ceph_client has work on any client.
    client_lacks_key: bool = False
    filesystems: list[FileSystem] = field(default_factory=list)
    s3: S3 | None = None
    # For the export: OpenStack's pools by service, what ceph-csi is given, and the hosts' Ceph and kernel versions.
    openstack: dict[str, str] = field(default_factory=dict)
    kubernetes: Kubernetes | None = None
    versions: dict[str, tuple[str | None, str]] = field(default_factory=dict)
