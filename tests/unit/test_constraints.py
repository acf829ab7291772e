"""The versions that `make` installs."""

from importlib import metadata

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from support.planning import ROOT


def test_every_pin_installs_on_the_oldest_python():
    """Debian 12 has Python 3.11.2, and a package may ask for a later 3.11."""
    oldest = metadata.metadata("cephrack")["Requires-Python"].removeprefix(">=")
    pinned = {canonicalize_name(line.partition("==")[0]) for line in (ROOT / "constraints.txt").read_text().split()}
    asked = {
        one.name: one.metadata["Requires-Python"] or ""
        for one in metadata.distributions()
        if canonicalize_name(one.name) in pinned
    }
    assert "ansible-core" in asked
    assert {name: wanted for name, wanted in asked.items() if oldest not in SpecifierSet(wanted)} == {}
