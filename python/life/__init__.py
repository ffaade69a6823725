"""Conway's Game of Life and its relatives: run, identify, search and draw patterns.

>>> import life
>>> life.load("acorn")[5206].population
633
"""

from . import solve
from ._life import (
    Census,
    Pattern,
    Run,
    __version__,
    census,
    identify,
    load,
    loads,
    patterns,
    random,
    search,
    step,
)
from .answers import Answer, Bounds, Comparison, Identity, Occurrence, Reaction
from .errors import Error, FileError, InputError, LifeWarning, NotFoundError, OutOfMemoryError
from .notebook import Animation

__all__ = [
    "Animation",
    "Answer",
    "Bounds",
    "Census",
    "Comparison",
    "Error",
    "FileError",
    "Identity",
    "InputError",
    "LifeWarning",
    "NotFoundError",
    "Occurrence",
    "OutOfMemoryError",
    "Pattern",
    "Reaction",
    "Run",
    "__version__",
    "census",
    "identify",
    "load",
    "loads",
    "patterns",
    "random",
    "search",
    "solve",
    "step",
]
