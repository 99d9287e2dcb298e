"""The two calls that the book's own scripts make."""

import os
from collections.abc import Iterable
from typing import Any

from ._play import run, spec
from ._specs import Digest, Op, Spec

__all__ = ["load_spec", "run_spec"]


def load_spec(path: str | os.PathLike[str] | None = None) -> dict[str, Any]:
    """A spec file with its defaults filled in, or without a path the book's card fight. Edit it freely."""
    return spec("combat" if path is None else path)


def run_spec(spec: Spec, ops: Iterable[Op] | None = None) -> Digest:
    """The digest after `ops`, or after the policy's game."""
    return run(spec, ops)
