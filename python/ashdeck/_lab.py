"""Many games. These calls use every core, release the GIL and stop at Ctrl-C.

`games=N` plays N scattered seeds, and `seeds=range(a, b)` plays those. With neither, it plays scattered ones.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._specs import Changes, Spec, open_spec, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

Seeds = range | str | Iterable[int]
Vary = Mapping[str, Iterable[Any] | str]
Variants = Mapping[str, Mapping[str, Any]]


class Result(dict[str, Any]):
    """What the command prints with `--format json`. In a notebook it shows as its chart."""

    def __init__(self, report: _native.Report) -> None:
        super().__init__(json.loads(report.json()))
        self._reports = {lang: (report.svg(lang), report.markdown(lang)) for lang in ("zh", "en")}

    def svg(self, lang: str = "en") -> str | None:
        """Its chart, if it has one."""
        return self._reports["zh" if lang.startswith("zh") else "en"][0]

    def markdown(self, lang: str = "en") -> str:
        """Its sentences and tables."""
        return self._reports["zh" if lang.startswith("zh") else "en"][1]

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_markdown_(self) -> str | None:
        # A notebook prefers Markdown to a picture.
        return None if self.svg() else self.markdown()


def _span(seeds: Seeds) -> str:
    if isinstance(seeds, str):
        return seeds
    listed = seeds if isinstance(seeds, range) and seeds.step == 1 else list(seeds)
    if not listed or isinstance(listed, list) and listed != list(range(listed[0], listed[0] + len(listed))):
        raise ValueError("seeds: expected consecutive seeds, such as range(1, 1001); for scattered ones use games=N")
    return f"{listed[0]}..{listed[-1]}"


def _sample(games: int | None, seeds: Seeds | None, threads: int | None) -> dict[str, str | int | None]:
    if games is not None and seeds is not None:
        raise ValueError("give games or seeds, not both")
    if threads is not None and not 1 <= threads <= 1024:
        raise ValueError(f"threads: expected 1 to 1024, found {threads}")
    return {
        "games": None if games is None else str(games),
        "seeds": None if seeds is None else _span(seeds),
        "threads": threads,
    }


def _varied(vary: Vary | None, variants: Variants | None) -> str:
    return to_json({key: value for key, value in {"vary": vary, "variants": variants}.items() if value})


def _names(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def sweep(
    spec: Spec,
    *,
    games: int | None = None,
    seeds: Seeds | None = None,
    vary: Vary | None = None,
    variants: Variants | None = None,
    metrics: str | Sequence[str] = (),
    threads: int | None = None,
    **changes: "Unpack[Changes]",
) -> Result:
    """Statistics for each combination of the varied values, on 1,000 games unless told. The chart is of the first metric."""
    sample = _sample(games, seeds, threads)
    return Result(_native.sweep(open_spec(spec, changes), sample, _varied(vary, variants), _names(metrics)))


def _columns(
    spec: _native.OpenSpec, sample: Mapping[str, object], varied: str, metrics: list[str], by_step: bool
) -> dict[str, list[Any]]:
    names, values_json, variants, (seeds, *numbers) = _native.rows(spec, sample, varied, metrics, by_step)
    fields = [[values[variant] for variant in variants] for values in zip(*json.loads(values_json), strict=True)]
    return dict(zip(names, [seeds, *fields, *numbers], strict=True))


def games(
    spec: Spec,
    *,
    games: int | None = None,
    seeds: Seeds | None = None,
    vary: Vary | None = None,
    variants: Variants | None = None,
    metrics: str | Sequence[str] = (),
    threads: int | None = None,
    **changes: "Unpack[Changes]",
) -> dict[str, list[Any]]:
    """A row for each game, as columns for `pandas.DataFrame`: `seed`, what was varied, and each metric."""
    sample = _sample(games, seeds, threads)
    return _columns(open_spec(spec, changes), sample, _varied(vary, variants), _names(metrics), by_step=False)


def steps(
    spec: Spec,
    *,
    games: int | None = None,
    seeds: Seeds | None = None,
    vary: Vary | None = None,
    variants: Variants | None = None,
    metrics: str | Sequence[str] = (),
    threads: int | None = None,
    **changes: "Unpack[Changes]",
) -> dict[str, list[Any]]:
    """Like `games`, with a row for each step, and also `step`, `op` and the game's series."""
    sample = _sample(games, seeds, threads)
    return _columns(open_spec(spec, changes), sample, _varied(vary, variants), _names(metrics), by_step=True)


def study(
    name: str,
    spec: Spec,
    *,
    games: int | None = None,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    **changes: "Unpack[Changes]",
) -> Result:
    """Runs a named analysis. `ashdeck study --help` lists each with its options."""
    return Result(_native.study(name, open_spec(spec, changes), _sample(games, None, threads), to_json(options)))


def tune(
    spec: Spec,
    *,
    vary: str | Sequence[str] | Vary,
    metric: str,
    target: float | str,
    tolerance: float | str | None = None,
    games: int | None = None,
    seeds: Seeds | None = None,
    threads: int | None = None,
    **changes: "Unpack[Changes]",
) -> Result:
    """Finds values that bring a metric's mean to a target, and tests them on fresh games.

    `vary` is a path, a list of paths, or the values to try by path.
    """
    fields = [f"{path}={_values(own)}" for path, own in vary.items()] if isinstance(vary, Mapping) else _names(vary)
    sample, allowed = _sample(games, seeds, threads), None if tolerance is None else str(tolerance)
    return Result(_native.tune(open_spec(spec, changes), sample, fields, metric, str(target), allowed))


def _values(values: Iterable[Any] | str) -> str:
    if isinstance(values, range) and values and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    return values if isinstance(values, str) else to_json(values)
