from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, TypeVar, final, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

from .answers import Answer, Bounds, Comparison, Identity, Occurrence, Reaction
from .notebook import Animation

__all__ = [
    "Census",
    "Pattern",
    "Run",
    "__version__",
    "census",
    "command",
    "identify",
    "load",
    "loads",
    "patterns",
    "random",
    "search",
    "solve",
    "step",
]
__version__: str

_Int: TypeAlias = SupportsIndex
_Path: TypeAlias = str | PathLike[str]
_Region: TypeAlias = tuple[_Int, _Int, _Int, _Int]
_Format: TypeAlias = Literal["rle", "mc", "cells", "coords", "life105", "life106"]
_Edges: TypeAlias = Literal["wrap", "torus", "hard", "klein", "cross", "sphere"]
_State = TypeVar("_State", bound=np.bool_ | np.integer[Any])

class _Limits(TypedDict, total=False):
    threads: int | None
    max_memory: int | None

class _Reading(_Limits, total=False):
    rule: str | None
    from_: _Format | Literal["grid", "mcl", "image"] | None
    alive: str | None
    states: str | None
    cell_size: int | None
    invert: bool

class _Drawing(_Limits, total=False):
    generations: _Int
    frames: int | None
    step: _Int
    delay: int
    scale: int | None
    fit: Literal["all", "core"]
    region: _Region | None
    colours: Literal["plain", "age", "trails", "period"]
    theme: Literal["dark", "light"]
    caption: str
    show_generation: bool

@final
class Pattern:
    def __new__(
        cls,
        cells: Iterable[Sequence[_Int]] | NDArray[np.integer[Any]] | None = None,
        rule: str = "B3/S23",
    ) -> Self: ...
    @staticmethod
    def from_array(
        array: ArrayLike, rule: str = "B3/S23", x: _Int | None = None, y: _Int | None = None
    ) -> Pattern: ...
    @property
    def population(self) -> int: ...
    @property
    def generation(self) -> int: ...
    @property
    def rule(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def bounds(self) -> Bounds | None: ...
    @overload
    def __getitem__(self, key: _Int, /) -> Pattern: ...
    @overload
    def __getitem__(self, key: tuple[_Int, _Int], /) -> int: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def cells(self, *, max_memory: int | None = None) -> NDArray[np.int64]: ...
    def to_array(
        self, region: _Region | None = None, *, max_memory: int | None = None
    ) -> NDArray[np.uint8]: ...
    def advance(
        self, generations: _Int, *, threads: int | None = None, max_memory: int | None = None
    ) -> Pattern: ...
    def rewind(
        self, generations: int, *, threads: int | None = None, max_memory: int | None = None
    ) -> Pattern: ...
    def run(
        self, every: _Int = 1, *, threads: int | None = None, max_memory: int | None = None
    ) -> Run: ...
    def shift(self, dx: _Int, dy: _Int) -> Pattern: ...
    def place(self, x: _Int, y: _Int) -> Pattern: ...
    def turn(self, degrees: int) -> Pattern: ...
    def mirror(self, axis: Literal["x", "y"]) -> Pattern: ...
    def crop(self, x: _Int, y: _Int, width: _Int, height: _Int) -> Pattern: ...
    def erase(self, x: _Int, y: _Int, width: _Int, height: _Int) -> Pattern: ...
    def with_rule(self, rule: str) -> Pattern: ...
    def replace(
        self,
        old: Pattern | int,
        new: Pattern | int,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Pattern: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __ror__(self, other: Pattern, /) -> Pattern: ...
    def __rand__(self, other: Pattern, /) -> Pattern: ...
    def __rsub__(self, other: Pattern, /) -> Pattern: ...
    def __rxor__(self, other: Pattern, /) -> Pattern: ...
    def identify(
        self,
        *,
        max_generations: int = 100000,
        period: int | None = None,
        details: bool = False,
        objects: bool = False,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Identity: ...
    def objects(
        self,
        *,
        max_generations: int = 100000,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> list[Pattern]: ...
    def react(
        self,
        *,
        max_generations: int = 100000,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Reaction: ...
    def find(
        self,
        object: Pattern,
        *,
        phases: int | None = None,
        during: tuple[int, int] | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> list[Occurrence]: ...
    def compare(
        self,
        other: Pattern,
        *,
        max_generations: int = 1000,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Comparison: ...
    def dumps(self, format: _Format = "rle", *, max_memory: int | None = None) -> str: ...
    def save(self, path: _Path, format: _Format | None = None) -> None: ...
    def render(self, path: _Path, **options: Unpack[_Drawing]) -> None: ...
    def animate(self, **options: Unpack[_Drawing]) -> Animation: ...
    def _repr_png_(self) -> bytes: ...

@final
class Run:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Pattern: ...

@final
class Census:
    rule: str
    symmetry: str
    max_generations: int
    soups: int
    objects: int
    ranges: list[Answer]
    missing: list[Answer]
    census: list[Answer]
    longest: list[Answer]
    unresolved: list[str]
    unresolved_count: int
    def __new__(cls, json: str) -> Self: ...
    @staticmethod
    def load(path: _Path) -> Census: ...
    def save(self, path: _Path) -> None: ...
    @property
    def counts(self) -> dict[str, int]: ...
    def to_dict(self) -> dict[str, Any]: ...
    def to_pandas(self) -> pd.DataFrame: ...
    def __add__(self, other: Census, /) -> Census: ...
    def __radd__(self, other: int, /) -> Census: ...
    def __eq__(self, other: object, /) -> bool: ...

def load(source: _Path, **options: Unpack[_Reading]) -> Pattern: ...
def loads(data: str | bytes, **options: Unpack[_Reading]) -> Pattern: ...
def patterns(word: str = "") -> list[Pattern]: ...
def random(
    width: int,
    height: int,
    *,
    density: float = 0.5,
    seed: int | None = None,
    rule: str = "B3/S23",
    max_memory: int | None = None,
) -> Pattern: ...
@overload
def step(
    boards: NDArray[_State],
    generations: _Int = 1,
    rule: str = "B3/S23",
    edges: _Edges = "wrap",
    *,
    threads: int | None = None,
    max_memory: int | None = None,
) -> NDArray[_State]: ...
@overload
def step(
    boards: ArrayLike,
    generations: _Int = 1,
    rule: str = "B3/S23",
    edges: _Edges = "wrap",
    *,
    threads: int | None = None,
    max_memory: int | None = None,
) -> NDArray[Any]: ...
def identify(
    patterns: Iterable[Pattern],
    *,
    max_generations: int = 100000,
    period: int | None = None,
    details: bool = False,
    objects: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> list[Identity]: ...
def search(
    soups: int,
    *,
    seed: str | None = None,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    first: int = 0,
    max_generations: int = 100000,
    stop_if_exploding: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Census: ...
def census(
    patterns: Iterable[Pattern],
    *,
    seed: str | None = None,
    max_generations: int = 100000,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Census: ...
def solve(
    kind: str, subject: Pattern | str | None, options: dict[str, Any]
) -> tuple[str, list[Pattern], Pattern | None]: ...
def command(arguments: Sequence[str]) -> int: ...
