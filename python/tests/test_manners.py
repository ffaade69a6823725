"""Errors, warnings, signals, threads and processes."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import life

glider = life.load("glider")
board = np.zeros((4, 6), bool)
unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        ("life.load('no-such')", FileNotFoundError, "no-such"),
        ("life.loads('x = 1, y = 1\\n2o$?o!')", ValueError, "line 2"),
        ("life.load('glider', rule='B9')", ValueError, "B9"),
        ("life.load('glider', from_='doc')", ValueError, "from_ must be one of"),
        ("life.Pattern([(1, 2), (3,)])", ValueError, "cells[1]"),
        ("life.Pattern('bo$2bo$3o!')", ValueError, "life.loads"),
        ("life.load('bo$2bo$3o!')", FileNotFoundError, "life.loads"),
        ("life.load('glider', cell_size=10**50)", ValueError, "cell_size"),
        ("glider.animate(region=(1, 2))", ValueError, "region"),
        ("life.solve.still(box='4x4')", ValueError, "box"),
        ("life.Pattern([(9, 9)], rule='B3/S23:T4,4')", ValueError, "off the board"),
        ("life.Pattern.from_array([1, 0])", ValueError, "(height, width)"),
        ("life.Pattern.from_array([[2]])", ValueError, "state 2"),
        ("life.random(5, 5, density=float('nan'))", ValueError, "density must be"),
        ("life.random(10**6, 10**6)", ValueError, "limit"),
        ("glider[-1]", ValueError, "generations must be 0 or more"),
        ("glider.shift(2**9000, 0)", ValueError, "8,192 bits"),
        ("glider.advance(1, threads=0)", ValueError, "threads must be from 1"),
        ("glider.run(every=0)", ValueError, "every must be 1 or more"),
        ("glider.turn(45)", ValueError, "degrees"),
        ("glider.crop(0, 0, -1, 1)", ValueError, "width"),
        ("glider.replace(1, 2)", ValueError, "state 2"),
        ("glider.find(glider, during=(5, 4))", ValueError, "the end of during"),
        ("glider.rewind(-1)", ValueError, "generations"),
        ("life.load('acorn').rewind(1)", ValueError, "part of no still life"),
        ("life.load('brians-brain').react()", ValueError, "two states"),
        ("glider.find(life.Pattern())", ValueError, "no live cells"),
        ("glider.save('a.doc')", ValueError, "give format"),
        ("glider.save('no/a.rle')", FileNotFoundError, "a.rle"),
        ("glider.render('a.png', frames=2)", ValueError, "frames must be"),
        ("glider.to_array((0, 0, 10**9, 10**9))", MemoryError, "max_memory"),
        ("glider.to_array((0, 0, 10**9, 10**9), max_memory=2**63)", MemoryError, "no room"),
        ("life.load('gosper')[10**15].cells()", MemoryError, "max_memory"),
        ("life.load('gosper')[10**15].cells(max_memory=2**63)", MemoryError, "no room"),
        ("life.load('gosper')[10**15].find(glider, max_memory=2**63)", MemoryError, "no room"),
        ("life.random(99, 99).dumps(max_memory=1000)", MemoryError, "max_memory"),
        ("life.step([board] * 50, max_memory=1000)", MemoryError, "max_memory"),
        ("life.identify([life.random(999, 999)], max_memory=1000)", MemoryError, "patterns[0]"),
        ("life.random(2000, 2000).advance(9, max_memory=1000)", MemoryError, "max_memory"),
        ("life.step(np.broadcast_to(board, (10**16, 4, 6)))", MemoryError, "allocate"),
        ("life.step(board[0])", ValueError, "(..., height, width)"),
        ("life.step([[1], [0, 1]])", ValueError, "shape"),
        ("life.step(board * 1.0)", ValueError, "float64"),
        ("life.step(board - 1)", ValueError, "state -1"),
        ("life.step(board + 256)", ValueError, "state 256"),
        ("life.step(board, rule='WireWorld')", ValueError, "uint8"),
        ("life.step(board, rule='B3/S23:T6,4')", ValueError, "no board"),
        ("life.step(board, edges='infinite')", ValueError, "edges must be one of"),
        ("life.step(board, edges='sphere')", ValueError, "equal sides"),
        ("life.search(1, rule='WireWorld')", ValueError, "two-state"),
        ("life.search(1, seed='a b')", ValueError, "seed"),
        ("life.census([glider, glider.with_rule('HighLife')])", ValueError, "patterns[1]"),
        ("life.Census('{}')", ValueError, "not a census"),
    ],
)
def test_an_error_is_ours_and_pythons_and_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=re.escape(words)) as raised:
        eval(call)
    assert isinstance(raised.value, life.Error) and "--" not in str(raised.value)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("list(glider)", "not iterable"),
        ("glider[1.5]", "float"),
        ("glider[0:3, 0:3]", "crop"),
        ("glider | 1", "unsupported"),
        ("life.identify([1])", "Pattern"),
        ("life.Pattern({(0, 0): 2}, rule='BriansBrain')", "dict"),
        ("glider.animate(speed=1)", "speed"),
        ("glider.animate(fit=(9, 9))", "fit"),
        ("glider.animate(max_memory='2G')", "max_memory"),
        ("life.solve.still(box=(4, 4), population=range(4, 7, 2))", "population"),
    ],
)
def test_a_wrong_type_is_a_type_error(call, words):
    with pytest.raises(TypeError, match=words):
        eval(call)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("glider.with_rule('HighLife').dumps('coords')", "cannot hold the rule"),
        ("glider | glider.with_rule('HighLife')", "B36/S23"),
        ("glider.compare(glider.with_rule('HighLife'))", "B36/S23"),
        ("life.loads('x = 3, y = 1\\n3o')", "!"),
        ("life.load('gosper').objects()", "grows"),
        ("glider.animate(region=(50, 50, 5, 5))", "holds no cells"),
    ],
)
def test_warnings(call, words):
    with pytest.warns(life.LifeWarning, match=words):
        eval(call)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_importing_and_saving_start_no_thread_take_no_signal_and_print_nothing(python):
    script = """
def state():
    fields = ("Threads", "SigCgt", "SigIgn")
    return [line for line in open("/proc/self/status") if line.startswith(fields)]
import sys, threading
thread = threading.Thread(); thread.start(); thread.join()  # glibc takes a signal for its threads.
before = [line for line in state() if line.startswith("Sig")]
import life
assert state() == ["Threads:\\t1\\n", *before] and "numpy" not in sys.modules
life.load("acorn")[99].save("a.rle")
life.search(1).save("a.json")
assert state()[1:] == before
"""
    assert python("-c", script) == ""


@unix
@pytest.mark.parametrize(
    "call",
    [
        "chaos[10**15]",
        "chaos[10**40]",
        "any(life.Pattern().run())",
        "chaos.identify(max_generations=10**15)",
        "chaos.find(life.load('block'), during=(0, 10**15))",
        "chaos.compare(life.load('block'), max_generations=10**15)",
        "chaos.animate(frames=10**6)",
        "life.identify([chaos] * 3, max_generations=10**15)",
        "life.step([chaos.to_array()] * 400, 10**4)",
        "life.search(10**15)",
        "life.load('gosper')[10**9].dumps()",
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(python, call):
    script = f"""
import life, numpy, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
chaos = life.random(1000, 1000, seed=1, rule="B34/S34:T1000,1000")
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    while True:
        {call}
except KeyboardInterrupt:
    print(life.load("glider")[4].population)
"""
    assert python("-c", script) == "5\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("life.load('gosper')[10**8].find(life.load('glider'))", "3333333 places"),
        ("life.Pattern([(30_000 * (y % 2), y) for y in range(30_000)]).dumps('cells')", "output"),
        ("(soup := life.random(12_000, 12_000, seed=1)) | soup.shift(1, 1)", "the result"),
    ],
)
def test_work_past_the_systems_limit_is_an_error(python, call, cause):
    script = f"""
import life, resource
resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
try:
    {call}
except life.OutOfMemoryError as error:
    print(error)
"""
    assert cause in python("-c", script)


def test_a_run_that_is_in_use_refuses_another_thread(python):
    script = """
import life, os, threading
run = life.random(99, 99, seed=1, rule="B34/S34:T99,99").run(every=10**15)
next(run)
def work():
    try:
        next(run)
    except life.Error as error:
        print(error, flush=True)
    finally:
        os._exit(0)
threading.Thread(target=work).start()
work()
"""
    assert "in use" in python("-c", script)


def test_a_deep_pattern_on_a_small_stack(python):
    script = """
import life, pickle, threading
def work():
    glider = life.load("glider").place(0, 0)
    for distance in [2**90, 10**900]:
        both = glider | glider[4 * distance]
        assert len({both, pickle.loads(pickle.dumps(both))}) == 1
        later = both.turn(90).erase(0, 0, 9, 9)[8]
        print(later.population, len(both.find(glider)), len(both.cells()))
threading.stack_size(1 << 16)
threading.Thread(target=work).start()
"""
    assert python("-c", script) == "10 2 10\n" * 2


@unix
def test_a_fork_after_threads_have_run(python):
    script = """
import life, multiprocessing
run = life.random(1500, 1500, seed=1).run(every=300, threads=2)
next(run), next(run), life.search(9)
def work(pattern):
    return next(run), pattern[9], life.search(9).ranges[0].seed
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    one, other = pool.map(work, [life.load("acorn")] * 2, chunksize=1)
print(one[:2] == other[:2] == (next(run), life.load("acorn")[9]), one[2] != other[2])
"""
    assert python("-W", "ignore::DeprecationWarning", "-c", script) == "True True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="counts in Linux's units")
def test_a_sweep_over_rules_keeps_only_a_few(python):
    script = """
import life, resource
glider, peaks = life.load("glider"), []
digits = lambda bits: "".join(str(count) for count in range(9) if bits >> count & 1)
for number in range(100_000):
    rule = f"B{digits(number >> 9 << 1)}/S{digits(number)}"
    pattern = glider.with_rule(rule)
    if number % 200 == 0:
        pattern.advance(1)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print(peaks[-1] - peaks[50])
"""
    assert int(python("-c", script)) < 1000  # KiB


def test_the_command_gives_its_exit_status(program):
    assert (
        subprocess.check_output([program, "--version"], text=True) == f"life {life.__version__}\n"
    )
    assert subprocess.run([program, "run", "no-such"], capture_output=True).returncode == 1
    assert subprocess.run([program, "--no-such"], capture_output=True).returncode == 2


@unix
@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]
)
def test_the_command_saves_its_work_on_a_signal(program, sent, status):
    with subprocess.Popen(
        [program, "search", "-o", "a.json"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as search:
        while not Path("a.json").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                search.wait(0.05)
        search.send_signal(sent)
        told = search.communicate()[1]
    assert search.returncode == status and "stopped after" in told and "Traceback" not in told
