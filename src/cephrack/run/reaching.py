"""What to say when a host cannot be logged in to, or gives no root."""

import re

_SUDO = re.compile(r"sudo password|privilege escalation|sudoers|sudo: ")


def unreachable(cause: str, user: str | None, address: str) -> str:
    login = f"{user}@{address}" if user else address
    last = next((line for line in cause.splitlines()[::-1] if line.strip()), "")
    return (
        f"`ssh {login}` does not get in: {last.strip()}\n"
        "Check ansible_host, ansible_user, your key and the host's own, or leave the host out with --limit."
    )


def without_root(cause: str, user: str | None) -> str | None:
    """None if the cause is something else."""
    if not (line := next((line for line in cause.splitlines() if _SUDO.search(line)), None)):
        return None
    return (
        f"{user or 'The SSH user'} cannot become root here: {line.strip()}\n"
        "Let that user run sudo, add --ask-become-pass if sudo wants a password, or set ansible_user to root."
    )
