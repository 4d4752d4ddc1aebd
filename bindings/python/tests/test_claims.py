"""Claims, guesses and certificates."""

import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import threading

import pytest

import marbles_lab as ml

# Automata cannot multiply, so this leaves the claim to the solver.
FOR_SOLVER = "a == c and b == d and a * a >= 0"


def test_each_verdict():
    game = ml.Circular(3)
    proof = game.prove(stacks=6, claim="a+b == d+e and b+c == e+f", box=3)
    assert proof == ("proven", "a + b == d + e and b + c == e + f", 3, 4**6, None, None, None, None)
    assert pickle.loads(pickle.dumps(proof)) == proof
    wrong = game.prove(6, "a + b == d + e")
    assert (wrong.verdict, wrong.outcome) == ("refuted", game.outcome(wrong.counterexample))
    far = ml.Circular(2).prove(4, "a == c and b == d and total // 1e18 // 1e18 == 0", box=3)
    assert far.verdict == "refuted" and sum(far.counterexample) >= 10**36
    unproven = ml.Circular(2).prove(4, FOR_SOLVER, box=2, solver="no-such-solver")
    assert "pip install" in unproven.reason
    assert proof and not wrong and not far and not unproven
    assert game.smt(6).count("(check-sat)") == 2


def test_a_guess_reports_progress_and_reads_back():
    lines, game = [], ml.Slow([1, 4], misere=False)
    found = game.guess(stacks=5, progress=lines.append, max_steps=10**9)
    assert found.verdict == game.prove(5, found.claim, box=4).verdict == "proven"
    assert found.claim in lines[-1]
    assert ml.Circular(2).guess(6, max_steps=10**9).claim is None
    with pytest.raises(ZeroDivisionError):
        game.guess(5, progress=lambda line: 1 / 0)


@pytest.mark.parametrize(
    "arguments",
    [{"claim": 5}, {"claim": "z"}, {"box": -1}, {"solver": 3}, {"max_seconds": "1"}, {"max_seconds": -1}],
)
def test_bad_arguments(arguments):
    with pytest.raises(ValueError):
        ml.Circular(2).prove(4, **arguments)


def test_building_nim_has_no_claims():
    with pytest.raises(ValueError, match="building:4"):
        ml.Building(4).guess(3)


@pytest.mark.parametrize("owner", ["prefix", "user"])
def test_z3_is_found_where_pip_puts_it_on_windows(tmp_path, monkeypatch, owner):
    def get_paths(scheme=""):
        base = tmp_path / ("user" if scheme.endswith("_user") else "prefix")
        return {"data": str(base), "scripts": str(base / "Scripts")}

    z3 = tmp_path / owner / "bin" / "z3"
    z3.parent.mkdir(parents=True)
    z3.write_text("#!/bin/sh\necho found\n")
    z3.chmod(0o755)
    monkeypatch.setattr(sysconfig, "get_paths", get_paths)
    assert ml.Circular(2).prove(4, FOR_SOLVER, box=1).reason == "the solver said 'found'"


def test_ctrl_c_ends_the_solver(tmp_path):
    solver, pipe = tmp_path / "solver", tmp_path / "pipe"
    os.mkfifo(pipe)
    solver.write_text(f"#!/bin/sh\nsleep 600 >{pipe}\n")
    solver.chmod(0o755)

    def interrupt():
        with pipe.open() as reader:
            os.kill(os.getpid(), signal.SIGINT)
            reader.read()

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        ml.Circular(2).prove(4, box=1, solver=solver)
    thread.join(60)
    assert not thread.is_alive()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_solver_ends_with_python(tmp_path, ending):
    solver = tmp_path / "solver"
    solver.write_text("#!/bin/sh\nsleep 600 >pipe\n")
    solver.chmod(0o755)
    os.mkfifo(tmp_path / "pipe")
    script = "import marbles_lab as ml; ml.Circular(2).prove(4, box=1, solver='./solver')"
    python = subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env={**os.environ, "TMPDIR": "."})
    with (tmp_path / "pipe").open() as pipe:
        python.send_signal(ending)
        # The pipe ends only when `sleep` does.
        assert pipe.read() == ""
    assert python.wait() == -ending
    assert sorted(os.listdir(tmp_path)) == ["pipe", "solver"]


def test_one_pile():
    fitted = ml.Subtraction("1-/if:2 * t <= n and t * t > 0").guess(5000)
    assert not fitted and fitted[2:] == ([3, -2], "unproven", None, None, None)
    proven = ml.Subtraction("1-3").guess(30)
    assert proven and proven[2:] == ([2, -1], "proven", 0, 4, None)
    run = subprocess.run([sys.executable, "-c", ml.Subtraction("2,4,7").certificate()], capture_output=True)
    assert b"grundy: start 8, period 3: proven" in run.stdout


def test_a_stated_game_goes_from_its_rules_to_its_proof(tmp_path):
    game = ml.game("a-=x; b-=x; a-=x, b-=x")
    assert {it for it in dir(ml.Circular) if not it.startswith("_")} <= set(dir(game))
    assert list(game.lost(2, 5)) == [(0, 0), (1, 2), (2, 1), (3, 5), (5, 3)]
    assert game.table(box=[2, 2]).tolist() == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    huge = 10**30, 10**30 + 7
    assert game.solve(huge).basis == "automaton" and game.moves(huge) == ml.game("wythoff").moves(huge)
    proof = game.guess(2, method="automaton", solver="no-such-solver")
    assert proof and (proof.automaton.numeration, proof.automaton.states) == ("zeckendorf", 8)
    assert proof.automaton.walnut.startswith("msd_fib msd_fib") and "<svg" in proof.automaton.picture().svg
    assert pickle.loads(pickle.dumps(proof)) == proof
    (tmp_path / "check.py").write_text(proof.automaton.certificate)
    subprocess.run([sys.executable, tmp_path / "check.py"], check=True)
    assert ml.game("fibonacci-nim").guess(100).automaton.numeration == "zeckendorf"
