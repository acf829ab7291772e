"""The operation that the run is at. A project may import several of cephrack's playbooks, one after the other."""

from collections.abc import Collection

from cephrack.errors import CephrackError
from cephrack.planning import operations
from cephrack.planning.model.operation import Operation
from cephrack.run import store

# Those of site.yml. The playbooks that change a running cluster reuse its tasks, tags and all.
TAGS = frozenset(
    (
        "network",
        "firewall",
        "packages",
        "os_tuning",
        "drives",
        "daemons",
        "options",
        "crush",
        "pools",
        "filesystems",
        "s3",
        "clients",
        "verify",
        "monitoring",
    )
)


def settle(name: str | None) -> Operation:
    """Another operation than the last takes nothing over from it but the lease, the output and an acceptance run."""
    operation = operations.named(name)
    if last := store.load("cluster", "operation"):
        earlier = operations.named(last)
        if operation.goes_on_with(earlier):
            return earlier
        store.clear(*(store.kinds() - {"lease", "acceptance", "output"}))
    store.save("cluster", "operation", operation.name)
    return operation


def current() -> Operation:
    return operations.named(store.load("cluster", "operation"))


def require_whole(chosen: Collection[str], skipped: Collection[str]) -> None:
    """An OSD that is destroyed must be made again, and so --tags and --skip-tags may not take such a run apart."""
    operation = current()
    ours = TAGS & {*skipped, *(() if "all" in chosen else chosen)}
    if ours and operation.is_indivisible:
        raise CephrackError(
            f"{operation.name}.yml cannot run in part. Take {', '.join(sorted(ours))} out of --tags and --skip-tags."
        )
