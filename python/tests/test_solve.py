import signal
import threading

import pytest

import life
from life import solve


def test_a_parent_becomes_its_child():
    heart = life.load("heart")
    answer = solve.parent(heart, generations=2, seed=5)
    assert (answer.result, answer.complete) == ("found", True)
    assert answer.solutions[0][2].cells().tolist() == heart.cells().tolist()
    assert solve.parent(life.load("block"), margin=1, fewest=True).solutions[0].population == 3


def test_the_answers_are_the_commands(command):
    answer = solve.oscillator(period=2, box=(4, 4), all=True)
    *solutions, verdict = command("solve", "oscillator", "--period", "2", "--box", "4x4", "--all")
    assert verdict == {"result": answer.result, "count": answer.count, "complete": answer.complete}
    assert {it["apgcode"] for it in solutions} == {p.identify().apgcode for p in answer.solutions}


def test_each_kind_of_problem_takes_its_options():
    assert solve.still(box=(5, 5), population=(17, None)).result == "none"
    assert solve.still(box=(5, 5), rule="B3678/S34678", count=True).count == 13
    assert solve.still("OO?\nO??\n??O").solutions[0].identify().name == "ship"
    drawing = life.loads("x = 3, y = 3, rule = LifeHistory\n2AB$A2B$3B!")
    assert solve.still(drawing, population=4).solutions[0].identify().name == "block"
    assert (
        solve.ship(speed="c/3", breadth=12, symmetry="mirror").solutions[0].identify().period == 3
    )
    assert solve.grid("* * *\n\n0 0 0", count=True).count == 7


def test_time_gives_an_answer_and_ctrl_c_an_exception():
    late = solve.ship(speed="c/7", box=(30, 30), time=0.1)
    assert (late.result, late.complete, late.solutions) == ("unknown", False, [])
    # A shell starts its background jobs with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solve.ship(speed="c/7", box=(30, 30))


def test_a_wrong_problem_is_refused_with_the_cause():
    for options, cause in [
        ({"speed": "2c/1", "box": (5, 5)}, "speed of light"),
        ({"speed": "c/4d", "box": (5, 5), "symmetry": "mirror"}, "no ship"),
        ({"speed": "c/4", "box": (-5, 5)}, "side of box"),
        ({"speed": "c/4"}, "give one of"),
    ]:
        with pytest.raises(life.InputError, match=cause):
            solve.ship(**options)
    with pytest.raises(TypeError, match="margin"):
        solve.still(box=(3, 3), margin=1)
