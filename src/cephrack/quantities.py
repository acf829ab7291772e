"""Numbers, sizes and booleans as people write them. Each parser raises ValueError with the cause."""

import re
from decimal import Decimal

KIB, MIB, GIB, TIB = (2**power for power in (10, 20, 30, 40))

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_' \u00a0\u202f])\d{3}(\1\d{3})*(\.\d+)?")
_PLAIN = re.compile(r"[+-]?(\d{1,40}(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE | re.ASCII)
_SIZE = re.compile(r"(.*?)\s*(?:([kmgtpe])(i?)(b?)|b|bytes)?", re.IGNORECASE | re.DOTALL)
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def number(value: object) -> Decimal:
    text = str(value).strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped.group(1), "")
    if not _PLAIN.fullmatch(text):
        hint = "; write decimals with a point" if re.fullmatch(r"\d+,\d+", text) else ""
        raise ValueError(f"{shown(value)} is not a number{hint}")
    return Decimal(text)


def integer(value: object) -> int:
    amount = number(value)
    if amount != int(amount):
        raise ValueError(f"{shown(value)} is not a whole number")
    return int(amount)


def size(value: object, *, datasheet: bool = False) -> int:
    """Bytes. As in Ceph, 8G, 8GB and 8 GiB are all 8 x 2^30. On a drive's datasheet only the last is."""
    match = _SIZE.fullmatch(str(value).strip())
    assert match
    digits, prefix, binary, _ = match.groups()
    try:
        amount = number(digits)
    except ValueError:
        raise ValueError(f"{shown(value)} is not a size; write it like 4096, 128M or 8 GiB") from None
    if amount < 0:
        raise ValueError(f"{shown(value)} is not a size, since it is negative")
    base = 1000 if datasheet and not binary else 1024
    return int(amount * base ** ("kmgtpe".index(prefix.lower()) + 1 if prefix else 0))


def seconds(value: object) -> int:
    """From 90, 90s, 20m, 20 min or 1.5h."""
    match = re.fullmatch(
        r"([\d.,]{1,20})\s*(?:([smh])(?:ec(?:ond)?|in(?:ute)?|(?:ou)?r)?s?)?", str(value).strip().lower()
    )
    if not match:
        raise ValueError(f"{shown(value)} is not a time; write it like 90s, 20m or 2h")
    return int(number(match[1]) * {"m": 60, "h": 3600}.get(match[2], 1))


def boolean(value: object) -> bool:
    try:
        return _BOOLEANS[str(value).strip().lower()]
    except KeyError:
        raise ValueError(f"{shown(value)} is neither true nor false") from None


def shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def at_most(count: float) -> str:
    """A size to advise as a limit: whole, never above the count, and valid as a setting."""
    unit, name = (GIB, "GiB") if count >= 16 * GIB or count % GIB < MIB else (MIB, "MiB")
    return f"{int(count // unit)} {name}"


def human(count: float) -> str:
    for unit, name in ((TIB * KIB, "PiB"), (TIB, "TiB"), (GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")):
        if abs(count) >= unit:
            return f"{count / unit:.1f}".removesuffix(".0") + f" {name}"
    return f"{count:.0f} B"
