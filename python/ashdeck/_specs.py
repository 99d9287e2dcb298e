"""Specs and ops as Python holds them, on their way to the kernel."""

import functools
import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from ._native import OpenSpec

Spec = str | os.PathLike[str] | Mapping[str, Any]
Op = str | Sequence[int] | Mapping[str, int]


class Changes(TypedDict, total=False):
    """What `--preset`, `--seed` and `--set` do."""

    preset: str
    seed: int
    set: Mapping[str, Any]


class Digest(TypedDict):
    """The book's twelve keys."""

    block: int
    cardCount: int
    damageConserved: bool
    dealt: int
    enemyHp: int
    energy: int
    hand: list[str]
    over: bool
    played: int
    playerHp: int
    turn: int
    won: bool


def _plain(value: object) -> object:
    """What `json` does not know: NumPy's and pandas' values, ranges, paths and other mappings."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise ValueError(f"{value!r} is not JSON data")


to_json = json.JSONEncoder(default=_plain, allow_nan=False, check_circular=False, separators=(",", ":")).encode


def ops_json(ops: Iterable[Op] | None) -> str | None:
    return None if ops is None else to_json(ops)


_SEEDS = range(1, 2**31 - 1)


@functools.lru_cache(maxsize=8)
def _read_once(text: str, preset: str | None) -> OpenSpec:
    """Reading a spec takes longer than playing it, and a script's loop mostly changes the ops or the seed."""
    return OpenSpec(text, True, preset, None)


def open_spec(spec: Spec, changes: Changes) -> OpenSpec:
    for name in changes.keys() - Changes.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    values = {**changes.get("set", {}), **({"seed": changes["seed"]} if "seed" in changes else {})}
    preset, values_json = changes.get("preset"), to_json(values) if values else None
    if not isinstance(spec, Mapping):
        return OpenSpec(os.fspath(spec), False, preset, values_json)
    seed = spec.get("seed")
    # A kernel's file may have been edited since the last call.
    if type(seed) is int and seed in _SEEDS and not values and "kernel" not in spec and "ashdeckSave" not in spec:
        opened = _read_once(to_json({**spec, "seed": 1}), preset).reseeded(seed)
    else:
        opened = OpenSpec(to_json(spec), True, preset, values_json)
    for warning in opened.warnings():
        warnings.warn(warning, stacklevel=3)
    return opened
