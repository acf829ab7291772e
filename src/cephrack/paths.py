"""Where the playbooks, roles and profiles are, in a checkout and in an installed wheel, and where the cache is."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

SHARE = _PACKAGE / "share" if (_PACKAGE / "share").is_dir() else _PACKAGE.parent.parent
PROFILES = SHARE / "group_vars"


def cache_dir() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cephrack"
    return Path(os.environ.get("CEPHRACK_CACHE") or default)
