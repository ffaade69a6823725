"""Enumerate the collisions of two gliders. There are 71."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

import life

GLIDER = life.load("glider").place(0, 0)  # It flies to the south-east.


def approaches() -> Iterator[tuple[life.Pattern, life.Pattern]]:
    """Two gliders well apart, from the side or head on, on each lane and with each timing."""
    # They come two columns closer in each period, so two distances are all that there are.
    for phase, x, y in product(range(4), [16, 17], range(-9, 10)):
        yield GLIDER, GLIDER[phase].turn(90).place(x, y)
        yield GLIDER, GLIDER[phase].turn(180).place(x, x + y)


def contact(first: life.Pattern, second: life.Pattern) -> life.Pattern | None:
    """The last generation in which the two are as they would be alone, if there is one."""
    runs = zip((first | second).run(), first.run(), second.run(), strict=True)
    before = None
    for both, one, other in islice(runs, 60):
        if both != one | other:
            return before
        before = both
    return None


def canonical(pattern: life.Pattern) -> str:
    """The same for a pattern in any place and orientation."""
    images = product([pattern, pattern.mirror("x")], [0, 90, 180, 270])
    return min(image.turn(degrees).place(0, 0).dumps("coords") for image, degrees in images)


if __name__ == "__main__":
    contacts = filter(None, (contact(*gliders) for gliders in approaches()))
    collisions = {canonical(pattern): pattern for pattern in contacts}
    results = Counter(
        ", ".join(f"{entry.count} {entry.name or entry.apgcode}" for entry in answer.census or [])
        for answer in life.identify(collisions.values())
    )
    for result, count in results.most_common():
        print(f"{count:2} give {result or 'nothing'}")
    print(len(collisions), "collisions")
