"""Find the pattern that does a thing, or prove that there is none, as `life solve` does.

>>> import life
>>> life.solve.still(box=(4, 4), count=True).count
13
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _life
from ._life import Pattern

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    """What every problem takes. `time` is in seconds, and gives an answer when it runs out."""

    rule: str | None
    symmetry: str | None
    population: int | tuple[int | None, int | None] | None
    fewest: bool
    most: bool
    all: bool
    count: bool
    single: bool
    method: Literal["auto", "sat", "backtrack", "rows"]
    time: float | None
    seed: int | None
    shard: tuple[int, int] | None
    threads: int | None
    max_memory: int | None


@dataclass(frozen=True)
class Answer:
    """`complete` is false if the search was stopped before the list was whole or the best proved.

    `partial` is the longest front of a ship that a search with `breadth` did not finish.
    """

    result: Literal["found", "none", "unknown"]
    count: int
    complete: bool
    solutions: list[Pattern]
    partial: Pattern | None


def parent(
    pattern: Pattern,
    *,
    generations: int = 1,
    margin: int | None = None,
    region: tuple[int, int, int, int] | None = None,
    loose: bool = False,
    **options: Unpack[Options],
) -> Answer:
    """Cells that become `pattern`. With `loose`, "none" proves a Garden of Eden."""
    place = {"margin": margin, "region": region, "loose": loose}
    return _solve("parent", pattern, generations=generations, **place, **options)


def still(
    partial: Pattern | str | None = None,
    *,
    box: tuple[int, int] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """A still life. What is unknown in `partial` is ? in a picture, or state 2 in LifeHistory."""
    return oscillator(partial, period=1, box=box, **options)


def oscillator(
    partial: Pattern | str | None = None,
    *,
    period: int,
    box: tuple[int, int] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """An oscillator of this least period, with every phase in the box."""
    return _solve("oscillator", partial, period=period, box=box, **options)


def ship(
    partial: Pattern | str | None = None,
    *,
    speed: str,
    box: tuple[int, int] | None = None,
    breadth: int | None = None,
    **options: Unpack[Options],
) -> Answer:
    """A ship of a speed such as "2c/4": in a box, or of a breadth and any length."""
    return _solve("ship", partial, speed=speed, box=box, breadth=breadth, **options)


def grid(text: str, **options: Unpack[Options]) -> Answer:
    """The first generation of a problem in the format of Logic Life Search."""
    return _solve("grid", text, **options)


def _solve(kind: str, subject: Pattern | str | None, /, **options: Any) -> Answer:
    verdict, solutions, partial = _life.solve(kind, subject, options)
    return Answer(**json.loads(verdict) | {"solutions": solutions, "partial": partial})
