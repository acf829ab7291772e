"""An audit's table, as a person reads it."""

from cephrack.run.audit import Difference, table

OPTION = "global/auth_allow_insecure_global_id_reclaim"


def differing(host, found):
    return Difference(host, OPTION, "false", found, "inventory/group_vars/all.yml", "the configuration database " * 3)


def test_hosts_that_share_a_difference_share_a_row_with_the_whole_name():
    shown = table([differing("a", "true"), differing("b", "[red]1"), differing("c", "true")], 150)
    rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in shown.splitlines() if OPTION in line]
    assert rows == [["a, c", OPTION, "false", "true"], ["b", OPTION, "false", "[red]1"]]
