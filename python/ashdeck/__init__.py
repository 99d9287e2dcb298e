"""Deterministic game prototypes to play and measure.

A spec is an id, the path of a spec file, a kernel or a save, a link, or a dict. Wherever there is one, `preset`, `seed`
and `set` change it as the command line's flags do. Bad input raises `ValueError` with the command line's message.
"""

from . import ashlib
from ._lab import Result, games, steps, study, sweep, tune
from ._native import ids
from ._play import Playthrough, proxy, run, snapshot, spec
from ._specs import Changes, Digest, Op, Spec

__all__ = [
    "Changes",
    "Digest",
    "Op",
    "Playthrough",
    "Result",
    "Spec",
    "ashlib",
    "games",
    "ids",
    "proxy",
    "run",
    "snapshot",
    "spec",
    "steps",
    "study",
    "sweep",
    "tune",
]
