"""Single games."""

import html
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._specs import Changes, Digest, Op, Spec, open_spec, ops_json, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _read(text: str) -> dict[str, Any]:
    return cast(dict[str, Any], json.loads(text))


def spec(spec: Spec, **changes: "Unpack[Changes]") -> dict[str, Any]:
    """The whole spec, with its defaults filled in."""
    return _read(open_spec(spec, changes).json())


def run(spec: Spec, ops: Iterable[Op] | None = None, **changes: "Unpack[Changes]") -> Digest:
    """The digest after `ops`, or after the policy's game."""
    return cast(Digest, json.loads(open_spec(spec, changes).play(ops_json(ops), False)))


def snapshot(spec: Spec, ops: Iterable[Op] | None = None, **changes: "Unpack[Changes]") -> dict[str, Any]:
    """The state after `ops`, or after the policy's game."""
    return _read(open_spec(spec, changes).play(ops_json(ops), True))


def proxy(spec: Spec, **changes: "Unpack[Changes]") -> dict[str, Any]:
    """The game's proxy metrics."""
    return _read(_native.proxy(open_spec(spec, changes)))


class Playthrough:
    """A game in progress, from its start or after `ops`. Use it on the thread that made it.

    In a notebook it shows as its playable page.
    """

    def __init__(self, spec: Spec, ops: Iterable[Op] | None = None, **changes: "Unpack[Changes]") -> None:
        self._game = _native.Game(open_spec(spec, changes), ops_json(ops))

    @property
    def over(self) -> bool:
        return self._game.is_over()

    @property
    def ops(self) -> list[str]:
        """The ops that led here, refused ones included."""
        return self._game.ops()

    def legal(self) -> list[str]:
        """The ops that can be played now; none once the game is over."""
        return self._game.legal()

    def step(self, op: Op) -> bool:
        """Plays an op. False if the rules refuse it or the game is over; a malformed one raises."""
        return self._game.step(to_json(op))

    def undo(self) -> bool:
        """Takes back one op. False at the start."""
        return self._game.undo()

    def suggestion(self) -> str | None:
        """The op that the spec's policy would play now."""
        return self._game.suggestion()

    def snapshot(self) -> dict[str, Any]:
        return _read(self._game.snapshot())

    def digest(self) -> Digest:
        return cast(Digest, json.loads(self._game.digest()))

    def save(self) -> str:
        """The text of a save, which any command or page can open."""
        return self._game.save()

    def link(self) -> str:
        """A link's fragment, to put after the address of the game's page."""
        return self._game.link()

    def svg(self, lang: str = "en") -> str:
        """The position as a still figure."""
        return self._game.figure(lang)

    def html(self) -> str:
        """A self-contained page that opens on this position."""
        return self._game.page()

    def _repr_html_(self) -> str:
        return f'<iframe title="Ashdeck" srcdoc="{html.escape(self.html())}" width="100%" height="820" style="border:0"></iframe>'
