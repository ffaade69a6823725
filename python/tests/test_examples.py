"""The examples, the page's session, and a notebook."""

import base64
import doctest
from pathlib import Path

import nbformat
import numpy as np
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor

import life

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_71_collisions(python):
    lines = python(EXAMPLES / "collisions.py").splitlines()
    assert lines[0] == "28 give nothing" and lines[-1] == "71 collisions"


def test_each_spaceship_of_the_survey_flies(python):
    ships = [line.split() for line in python(EXAMPLES / "spaceships.py").splitlines()]
    assert len({rule for rule, *_ in ships}) > 20
    for rule, _, _, apgcode in ships:
        ship = life.load(apgcode, rule=rule)
        later = ship[int(apgcode[2:].split("_")[0])]
        assert later != ship and later.place(0, 0) == ship.place(0, 0)


def test_the_training_set(python):
    python(EXAMPLES / "training_set.py", "set.npz")
    boards, successors = (np.unpackbits(array, -1) for array in np.load("set.npz").values())
    assert boards.shape == (100_000, 32, 32) and 0.1 < boards.mean() < 0.4
    for index in [0, 4321, -1]:
        pattern = life.Pattern.from_array(boards[index], rule="B3/S23:T32,32")
        assert np.array_equal(pattern[1].to_array(), successors[index])


def test_a_search_on_dask(python):
    assert "blinker" in python(EXAMPLES / "dask_search.py", "census.json")
    assert life.Census.load("census.json") == life.search(2000, seed="k_dask")


def test_the_page():
    results = doctest.testfile(str(EXAMPLES.parents[1] / "docs/python.md"), module_relative=False)
    assert results.attempted and not results.failed


def test_a_notebook_shows_a_picture_an_animation_and_a_table():
    cells = [
        "import life; life.load('gosper')",
        "life.load('pulsar').animate()",
        "life.search(9).to_pandas()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    ExecutePreprocessor().preprocess(notebook)
    picture, animation, table = (cell.outputs[0].data for cell in notebook.cells)
    assert base64.b64decode(picture["image/png"]).startswith(b"\x89PNG")
    gif = base64.b64encode(life.load("pulsar").animate().gif).decode()
    assert gif.startswith("R0lGOD") and gif in animation["text/html"]
    assert gif in HTMLExporter().from_notebook_node(notebook)[0]
    assert "<td>block</td>" in table["text/html"]
