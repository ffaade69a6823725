"""Time `life` against python-lifelib and numpy: python python/benches/speed.py [--cpu]

The sides take turns, each gets the best of three, and their results must be equal.
With --cpu the times are processor seconds, which a busy machine disturbs less.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice, product
from typing import Any

import lifelib
import numpy as np
from numpy.typing import NDArray

import life

Boards = NDArray[np.bool_]

CLOCK = time.process_time if "--cpu" in sys.argv else time.perf_counter
GLIDER, ACORN = "bo$2bo$3o!", "bo$3bo$2o2b3o!"
PAIRS = list(product(range(4), range(10, 70), range(-20, 20)))
# lifelib turns about the origin, and so does `life` if the glider's centre is there.
LIFELIB_TURNS = ["identity", "rcw", "rot180", "rccw"]


def pairs(glider: life.Pattern) -> list[int]:
    return [(glider | glider.turn(90 * n).shift(x, y))[256].population for n, x, y in PAIRS]


def pairs_in_lifelib(glider: Any) -> list[int]:
    return [(glider | glider(LIFELIB_TURNS[n])(x, y))[256].population for n, x, y in PAIRS]


def stepwise(pattern: life.Pattern) -> list[int]:
    return [now.population for now in islice(pattern.run(), 1, 5001)]


def stepwise_by_index(pattern: Any) -> list[int]:
    return [(pattern := pattern[1]).population for _ in range(5000)]


def soups(patterns: list[Any]) -> list[int]:
    return [pattern[1000].population for pattern in patterns]


def step_in_numpy(boards: Boards, generations: int) -> Boards:
    for _ in range(generations):
        cells = boards.view(np.uint8)
        rows = cells + np.roll(cells, 1, -1) + np.roll(cells, -1, -1)
        totals = rows + np.roll(rows, 1, -2) + np.roll(rows, -1, -2)
        boards = (totals == 3) | (boards & (totals == 4))
    return boards


def in_lifelib(*rles: str) -> list[Any]:
    """Patterns in a new tree, which remembers nothing of the last round."""
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    return [tree.pattern(rle) for rle in rles]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = CLOCK()
    result = work()
    return CLOCK() - start, result


def compare(
    name: str, ours: Callable[[], Any], prepare_peer: Callable[[], Callable[[], Any]]
) -> None:
    our_best = peer_best = float("inf")
    for _ in range(3):
        (our_time, result), (peer_time, expected) = timed(ours), timed(prepare_peer())
        if not np.array_equal(result, expected):
            sys.exit(f"{name}: the results differ")
        our_best, peer_best = min(our_best, our_time), min(peer_best, peer_time)
    print(f"| {name} | {our_best:.3f} | {peer_best:.3f} | {peer_best / our_best:.1f} |", flush=True)


def import_time(module: str) -> float:
    code = f"from time import perf_counter as now; t = now(); import {module}; print(now() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def main() -> None:
    in_lifelib()  # The first time, it compiles for a minute.
    glider, acorn = life.loads(GLIDER).place(-1, -1), life.loads(ACORN)
    patterns = [life.random(16, 16, seed=seed) for seed in range(1000)]
    rles = [pattern.dumps().split("B3/S23")[1] for pattern in patterns]
    boards = np.random.default_rng(1).random((100_000, 32, 32), dtype=np.float32) < 0.5

    print("| workload | life, s | peer, s | times as fast |\n|---|---|---|---|")
    compare(
        "9,600 pairs of gliders, against lifelib",
        partial(pairs, glider),
        lambda: partial(pairs_in_lifelib, in_lifelib(GLIDER)[0](-1, -1)),
    )
    for way, ours in [("`p.run()`", stepwise), ("`p = p[1]`", stepwise_by_index)]:
        compare(
            f"The acorn to 5,000 by {way}, against lifelib",
            partial(ours, acorn),
            lambda: partial(stepwise_by_index, *in_lifelib(ACORN)),
        )
    compare(
        "1,000 soups to generation 1,000, against lifelib",
        partial(soups, patterns),
        lambda: partial(soups, in_lifelib(*rles)),
    )
    for generations in [1, 100]:
        compare(
            f"100,000 tori of 32x32 to generation {generations}, against numpy",
            partial(life.step, boards, generations),
            partial(partial, step_in_numpy, boards, generations),
        )
    print(f"\nimport life: {import_time('life'):.3f} s; import numpy: {import_time('numpy'):.3f} s")


if __name__ == "__main__":
    main()
