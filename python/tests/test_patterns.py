"""Patterns against plain sets of cells."""

import operator
import pickle
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import life

near = st.integers(-12, 12)
anywhere = near | st.integers(-(10**40), 10**40)
cell_sets = st.sets(st.tuples(near, near), max_size=120)
scattered_sets = st.sets(st.tuples(anywhere, anywhere), max_size=12)
counts = st.sets(st.integers(1, 8))

PARITY = (
    "@RULE Parity\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n"
)


def cells_of(pattern):
    return {(x, y) for x, y in pattern.cells().tolist()}


def stepped(cells, births, survivals):
    around = [(dx, dy) for dx, dy in product([-1, 0, 1], repeat=2) if dx or dy]
    totals = Counter((x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {
        cell for cell, total in totals.items() if total in (survivals if cell in cells else births)
    }


def placed(cells, x, y):
    left, top = (min(axis, default=0) for axis in ([c[0] for c in cells], [c[1] for c in cells]))
    return {(column - left + x, row - top + y) for column, row in cells}


@given(cell_sets | scattered_sets, counts, counts, st.integers(0, 13))
def test_advancing_follows_the_rule(cells, births, survivals, generations):
    rule = f"B{''.join(map(str, sorted(births)))}/S{''.join(map(str, sorted(survivals)))}"
    start = chained = life.Pattern(cells, rule=rule)
    for _ in range(generations):
        chained = chained[1]
    for now in islice(start.run(), generations + 1):
        assert cells_of(now) == cells == cells_of(start[now.generation])
        cells = stepped(cells, births, survivals)
    assert now == chained and now.generation == chained.generation == generations


@given(st.integers(0, 2**64 - 1), st.integers(0, 3000))
def test_a_jump_ends_where_one_engine_does(seed, generations):
    soup = life.random(16, 16, seed=seed)
    assert soup[generations + 1] == next(islice(soup.run(every=generations + 1), 1, None))


@pytest.mark.parametrize("rule", ["B3/S23:T9,9", "B013/S2", "345/2/4", "R2,C0,S6-9,B7-8", PARITY])
def test_steps_in_a_row_add_up_whatever_happens_between_them(rule):
    start = now = life.random(9, 9, seed=3, rule=rule)
    for generations in [1, 1, 0, 3, 16, 1]:
        now = now[generations]
    changed = (now ^ life.Pattern([(0, 0)]))[2]
    assert changed == next(islice((now ^ life.Pattern([(0, 0)])).run(every=2), 1, None))
    assert now == start[22] and now[1][1] == start[24]


@given(cell_sets | scattered_sets)
def test_reading_gives_the_cells_back(cells):
    pattern = life.Pattern(cells)
    assert pattern.cells().tolist() == [[x, y] for y, x in sorted((y, x) for x, y in cells)]
    assert (pattern.population, bool(pattern)) == (len(cells), bool(cells))
    for x, y in list(cells)[:5]:
        assert (pattern[x, y], pattern[x + 1, y]) == (1, (x + 1, y) in cells)
    if cells:
        xs, ys = zip(*cells, strict=True)
        assert pattern.bounds == (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    else:
        assert pattern.bounds is None


@given(cell_sets | scattered_sets, cell_sets)
def test_patterns_combine_as_sets(ours, theirs):
    for combine in [operator.or_, operator.and_, operator.sub, operator.xor]:
        assert cells_of(combine(life.Pattern(ours), life.Pattern(theirs))) == combine(ours, theirs)


@given(cell_sets.filter(bool), anywhere, anywhere)
def test_moves_and_turns(cells, dx, dy):
    pattern = life.Pattern(cells)
    left, top, _, _ = pattern.bounds
    assert cells_of(pattern.shift(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
    assert cells_of(pattern.place(dx, dy)) == placed(cells, dx, dy)
    for changed, expected in [
        (pattern.turn(90), {(-y, x) for x, y in cells}),
        (pattern.turn(180), {(-x, -y) for x, y in cells}),
        (pattern.turn(-90), {(y, -x) for x, y in cells}),
        (pattern.mirror("x"), {(-x, y) for x, y in cells}),
        (pattern.mirror("y"), {(x, -y) for x, y in cells}),
    ]:
        assert cells_of(changed) == placed(expected, left, top)


@given(cell_sets, near, near, st.integers(0, 20), st.integers(0, 20))
def test_rectangles(cells, left, top, width, height):
    pattern, region = life.Pattern(cells), (left, top, width, height)
    inside = cells & set(product(range(left, left + width), range(top, top + height)))
    assert cells_of(pattern.crop(*region)) == inside
    assert cells_of(pattern.erase(*region)) == cells - inside
    array = pattern.to_array(region)
    assert (array.shape, array.dtype) == ((height, width), np.uint8)
    assert {(x + left, y + top) for y, x in np.argwhere(array).tolist()} == inside
    assert cells_of(life.Pattern.from_array(array, x=left, y=top)) == inside


@given(cell_sets | scattered_sets, anywhere)
def test_equal_patterns_hash_alike_however_they_were_made(cells, far):
    pattern = life.Pattern(cells)
    other = pattern.shift(far, 1).turn(90).turn(270).shift(-far, -1)
    assert pattern == other and hash(pattern) == hash(other)
    assert pattern != pattern ^ life.Pattern([(0, 0)])
    assert pattern != pattern.with_rule("HighLife")


def test_cells_too_far_apart_to_see_show_without_a_warning():
    assert life.Pattern([(0, 0), (10**30, 0)])._repr_png_().startswith(b"\x89PNG")


def test_generation_and_name_do_not_count_in_equality():
    block = life.load("block")
    assert len({block, block[7], life.Pattern(block.cells())}) == 1
    assert block != "block"


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B3/S23:K21*,30",
        "B3/S23:T0,25",
        "B013/S2",
        "345/2/4",
        "LifeHistory",
        "R2,C0,S6-9,B7-8",
        PARITY,
    ],
)
def test_a_pickle_and_a_file_keep_everything(rule):
    for pattern in [life.Pattern(rule=rule), life.random(9, 9, seed=1, rule=rule).shift(3, 2)[5]]:
        pattern.save("a.rle.gz")
        for copy in [
            pickle.loads(pickle.dumps(pattern)),
            life.load("a.rle.gz"),
            life.loads(pattern.dumps("mc")),
        ]:
            assert (copy, copy.generation, copy.rule) == (pattern, pattern.generation, pattern.rule)
            assert copy[1] == pattern[1]


def test_integers_have_any_size():
    glider = life.load("glider").place(0, 0)
    far = pickle.loads(pickle.dumps(glider[4 * 10**30]))
    assert (far.name, far.generation, far.bounds) == ("glider", 4 * 10**30, (10**30, 10**30, 3, 3))
    assert far.shift(-(10**30), -(10**30)) == glider.shift(np.int8(0), np.uint64(0))
    assert glider.shift(2**40, 0).cells().dtype == np.int64


def test_an_array_is_the_whole_board():
    soup = life.random(6, 4, seed=2, rule="345/2/4:T6,4")[2]
    assert soup.to_array().shape == life.Pattern(rule=soup.rule).to_array().shape == (4, 6)
    assert life.Pattern.from_array(soup.to_array(), rule=soup.rule) == soup
    assert soup.with_rule("345/2/5").rule == "345/2/5:T6,4"
    assert soup.with_rule("345/2/4:T0,0").rule == "345/2/4"


def test_replacing_follows_each_place_phase_and_orientation():
    glider = life.load("glider").place(0, 0)
    marked = glider | life.load("block").place(-9, 3)
    assert glider[1].replace(glider, marked) == marked[1]
    # These cells fix the bounds, so that both patterns turn about one centre.
    frame = life.Pattern(product([-50, 50], repeat=2))
    old, new = ((pattern | frame).turn(90) - frame for pattern in [glider, marked])
    assert (old | glider.shift(99, 0)).replace(glider, marked) == new | marked.shift(99, 0)
    assert marked.replace(glider, life.Pattern()) == marked - glider


def test_objects_and_replacing_go_round_a_torus():
    blinker = life.Pattern([(3, 0), (-4, 0), (-3, 0)], rule="B3/S23:T8,8")
    assert blinker.objects() == [blinker]
    assert not blinker.replace(life.load("blinker"), life.Pattern())


def test_replacing_a_state():
    wire = life.Pattern.from_array([[1, 2, 3, 3]], rule="WireWorld")
    assert wire.replace(1, 3).replace(2, 0).to_array().tolist() == [[3, 0, 3, 3]]


def test_objects_lie_where_the_pattern_settles():
    start = life.load("r-pentomino")
    objects = start.objects()
    assert (len(objects), {each.generation for each in objects}) == (25, {1103})
    assert set().union(*map(cells_of, objects)) == cells_of(start[1103])


def test_the_ways_to_load():
    glider = life.loads("bo$2bo$3o!")
    assert (
        life.loads(b".O.\n..O\nOOO\n")
        == life.loads("aXa\naaX\nXXX", from_="grid", alive="X")
        == glider
    )
    assert life.load("xq4_153").compare(glider)
    assert life.load("glider", rule="HighLife").rule == "B36/S23"
    assert life.patterns("gosper")[0] == life.load("gosper")
    assert len(life.patterns()) > 800
