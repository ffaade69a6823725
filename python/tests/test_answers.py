"""Each answer against the command's JSON for the same question."""

import json
import pickle
from collections import Counter
from pathlib import Path
from subprocess import check_call

import pytest

import life

NAMES = ["block", "pulsar", "glider", "diehard", "r-pentomino", "gosper", "soup:k_abc0"]


def test_identify(command):
    expected = command("identify", *NAMES, "--objects")
    assert [line.pop("pattern") for line in expected] == NAMES
    patterns = [life.load(name) for name in NAMES]
    answers = life.identify(iter(patterns), objects=True)
    assert [answer.to_dict() for answer in answers] == expected
    assert [pattern.identify(objects=True) for pattern in patterns] == answers
    assert pickle.loads(pickle.dumps(answers)) == answers
    assert {field for line in expected for field in line} <= life.Identity.__annotations__.keys()
    assert (answers[4].census[0].name, answers[4].apgcode) == ("block", None)
    assert patterns[4].identify(max_generations=10).kind == "undetermined"


def test_identify_a_known_period(command):
    [expected] = command("identify", "pulsar", "--period", "3e9")
    del expected["pattern"]
    pulsar = life.load("pulsar")
    answer = pulsar.identify(period=3 * 10**9)
    assert answer.to_dict() == expected and answer.cells_by_period == {"1": 24, "3": 64}
    assert [answer.kind for answer in life.identify([pulsar], period=2)] == ["undetermined"]


def test_advance_and_random(command):
    [line] = command(
        "run", "--random", "--width", "20", "--height", "9", "--seed", "5", "-g", "1e20"
    )
    pattern = life.random(20, 9, seed=5).shift(1, 1)[10**20]
    assert line.pop("bounds") == pattern.bounds._asdict()
    assert line == {field: getattr(pattern, field) for field in line}


@pytest.mark.parametrize("other", ["glider", "xq4_153", "block"])
def test_compare(command, other):
    comparison = life.load("glider").compare(life.load(other))
    assert [comparison.to_dict()] == command("compare", "glider", other)
    assert bool(comparison) == (other != "block")


def test_find(command):
    ash = life.load("r-pentomino")[1103]
    ash.save("ash.mc")
    places = [place.to_dict() for place in ash.find(life.load("glider"))]
    assert len(places) == 6 and places == command("find", "glider", "ash.mc")


def test_find_during(command):
    places = life.load("fx77").find(life.load("herschel"), phases=1, during=(1, 99))
    assert [place.generation for place in places] == [77]
    assert [places[0].to_dict()] == command("find", "herschel", "fx77", "--during", "1..99")


def test_react_and_rewind(command):
    snark = life.load("snark")
    [expected] = command("react", "snark")
    assert snark.react().to_dict() == expected
    assert expected.keys() == life.Reaction.__annotations__.keys()
    earlier = snark.rewind(100)
    assert earlier[100] == snark
    assert (earlier.react().recovers_at, earlier.react().repeat_time) == (155, 43)


def test_search(command):
    [expected] = command(
        "search", "--soups", "60", "--seed", "k_a", "--symmetry", "C2_4", "-o", "theirs.json"
    )
    parts = [life.search(20, first=first, seed="k_a", symmetry="C2_4") for first in [40, 0, 20]]
    census = sum(pickle.loads(pickle.dumps(parts)))
    assert census.to_dict() == expected and census.soups == 60
    assert census == life.Census.load("theirs.json")
    census.save("ours.json")
    assert Path("ours.json").read_bytes() == Path("theirs.json").read_bytes()
    assert json.loads(census.to_pandas().to_json(orient="records")) == expected["census"]
    with pytest.raises(ValueError, match="k_a0 is in two"):
        census + parts[1]
    with pytest.raises(ValueError, match="another search"):
        parts[0].save("ours.json")


def test_a_search_can_stop_when_its_rule_explodes():
    census = life.search(2**40, seed="k_a", rule="Seeds", stop_if_exploding=True)
    assert 6 <= census.unresolved_count <= census.soups < 2**40
    assert life.search(20, seed="k_a", stop_if_exploding=True).soups == 20


def test_a_census_of_ones_own_soups_adds_up_their_objects():
    soups = [life.random(9, 9, seed=seed, rule="HighLife") for seed in range(12)]
    expected = Counter()
    for answer in life.identify(soups):
        expected.update({entry.apgcode: entry.count for entry in answer.census or []})
    census = life.census(soups[:5]) + life.census(soups[5:])
    assert (census.rule, census.counts) == ("B36/S23", expected)


def test_render_by_period(program):
    check_call([program, "render", "pulsar", "--colours", "period", "-o", "theirs.png"])
    life.load("pulsar").render("ours.png", colours="period")
    assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()


@pytest.mark.parametrize("kind", ["png", "svg", "gif"])
def test_render(program, kind):
    options = "-g 1 --theme light --scale 9 --caption Hi --show-generation".split()
    check_call([program, "render", "pulsar", *options, "-o", f"theirs.{kind}"])
    life.load("pulsar").render(
        f"ours.{kind}", generations=1, theme="light", scale=9, caption="Hi", show_generation=True
    )
    assert Path(f"ours.{kind}").read_bytes() == Path(f"theirs.{kind}").read_bytes()
