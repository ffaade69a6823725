"""`step` against numpy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes

import life

counts = st.sets(st.integers(1, 8))


def padded(boards, edges):
    sides = [(0, 0)] * (boards.ndim - 2) + [(1, 1)] * 2
    result = np.pad(boards, sides, "constant" if edges == "hard" else "wrap")
    if edges == "klein":
        result[..., [0, -1], :] = result[..., [0, -1], ::-1]
    return result


def stepped(boards, births, survivals, edges="wrap", states=2):
    live = padded(boards == 1, edges).astype(int)
    totals = np.lib.stride_tricks.sliding_window_view(live, (3, 3), (-2, -1)).sum((-2, -1))
    lives = np.where(
        boards == 1, np.isin(totals - 1, survivals), (boards == 0) & np.isin(totals, births)
    )
    return np.where(lives, 1, np.where(boards == 0, 0, (boards + 1) % states))


@given(
    array_shapes(min_dims=2, max_dims=4, min_side=1, max_side=11),
    counts.map(sorted),
    counts.map(sorted),
    st.sampled_from([2, 2, 2, 5]),
    st.sampled_from(["wrap", "hard", "klein"]),
    st.integers(0, 5),
)
def test_boards_follow_the_rule(shape, births, survivals, states, edges, generations):
    expected = boards = np.random.default_rng(shape).integers(states, size=shape)
    for _ in range(generations):
        expected = stepped(expected, births, survivals, edges, states)
    rule = f"B{''.join(map(str, births))}/S{''.join(map(str, survivals))}" + (
        f"/{states}" if states > 2 else ""
    )
    assert np.array_equal(life.step(boards, generations, rule, edges), expected)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "int16", ">u4", "int64"])
def test_any_type_and_memory_order_is_kept(dtype):
    whole = np.random.default_rng(1).integers(2, size=(10, 14, 9)).astype(dtype)
    before = whole.copy()
    for boards in [
        whole,
        np.asfortranarray(whole),
        whole[::-2, 1::2, ::-1],
        whole.T,
        whole[:0],
        whole[:, :0],
    ]:
        result = life.step(boards)
        assert (result.shape, result.dtype) == (boards.shape, boards.dtype)
        assert not boards.size or np.array_equal(result, stepped(boards.astype(int), [3], [2, 3]))
    assert np.array_equal(whole, before)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_that_is_shared_among_threads(threads):
    expected = boards = np.random.default_rng(2).integers(2, size=(1003, 32, 70), dtype=np.uint8)
    for _ in range(7):
        expected = stepped(expected, [3], [2, 3])
    assert np.array_equal(life.step(boards, 7, threads=threads), expected)
    boards[-1, -1, -1] = 2
    with pytest.raises(ValueError, match="state 2"):
        life.step(boards, 7, threads=threads)


@pytest.mark.parametrize("rule", ["B2-a/S12", "B2/S34H", "B013/S2", "LifeHistory", "WireWorld"])
@pytest.mark.parametrize(
    ("edges", "board"),
    [
        ("wrap", "T12,12"),
        ("hard", "P12,12"),
        ("klein", "K12*,12"),
        ("cross", "C12,12"),
        ("sphere", "S12"),
    ],
)
def test_every_rule_and_edge_runs_as_a_pattern_does(rule, edges, board):
    soups = [life.random(12, 12, seed=seed, rule=f"{rule}:{board}") for seed in range(3)]
    result = life.step([soup.to_array() for soup in soups], 3, rule, edges)
    assert np.array_equal(result, [soup[3].to_array() for soup in soups])


def test_larger_than_life():
    rule, soup = "R2,C0,S6-9,B7-8", life.random(12, 9, seed=1, rule="R2,C0,S6-9,B7-8:T12,9")
    assert np.array_equal(life.step(soup.to_array(), 2, rule), soup[2].to_array())
    with pytest.raises(ValueError, match="twisted"):
        life.step(soup.to_array(), 2, rule, "klein")


def test_a_glider_goes_round_a_torus_any_number_of_times():
    board = life.load("glider").to_array((0, 0, 8, 8))
    assert np.array_equal(life.step(board, 32 * 10**30 + 4), np.roll(board, (1, 1), (0, 1)))
