"""Answers, with the fields of the command's JSON as attributes."""

import json
from types import SimpleNamespace
from typing import Any, NamedTuple


class Bounds(NamedTuple):
    """A rectangle of cells. y grows downward."""

    x: int
    y: int
    width: int
    height: int


class Answer(SimpleNamespace):
    """An object of JSON."""

    @classmethod
    def from_json(cls, text: str) -> "Answer":
        """Read a line that the command has printed."""
        return cls(**vars(_DECODER.decode(text)))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts and lists, as the JSON has them."""
        return {name: _plain(value) for name, value in vars(self).items()}


def _decoded(fields: dict[str, Any]) -> Answer | dict[str, Any]:
    """A table by number, such as `cells_by_period`, has no names to make attributes of."""
    return fields if next(iter(fields), "").isdigit() else Answer(**fields)


_DECODER = json.JSONDecoder(object_hook=_decoded)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Answer) else value


class Identity(Answer):
    """What a pattern is, or what becomes of it. A field that its kind lacks is None."""

    kind: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    census: list[Answer] | None = None
    objects: list[Answer] | None = None
    settles_at: int | None = None
    observed_until: int | None = None
    population: int | None = None
    population_min: int | None = None
    population_max: int | None = None
    heat: float | None = None
    mod: int | None = None
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    min_isotropic_rule: str | None = None
    max_isotropic_rule: str | None = None
    rotor: int | None = None
    stator: int | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    temperature: float | None = None
    cells_by_period: dict[str, int] | None = None
    envelope: Answer | None = None
    growth: int | None = None
    exponent: float | None = None
    engine: str | None = None
    engine_period: int | None = None
    emits: list[Answer] | None = None


class Comparison(Answer):
    """What takes one pattern to another. It is false if `same` is "no"."""

    same: str
    dx: int | None
    dy: int | None
    orientation: str | None
    generations: int | None

    def __bool__(self) -> bool:
        return self.same != "no"


class Occurrence(Answer):
    """A place where an object lies."""

    x: int
    y: int
    width: int
    height: int
    orientation: str
    phase: int
    dx: int | None
    dy: int | None
    period: int | None
    generation: int | None = None


class Reaction(Answer):
    """What the ships of a pattern do to the rest of it."""

    kind: str | None
    inputs: list[Answer]
    outputs: list[Answer]
    product: list[Answer]
    settles_at: int | None
    recovers_at: int | None
    repeat_time: int | None
    also_at: list[int]
    rewindable: bool | None
    conflict: int | None
