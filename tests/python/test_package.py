"""The installed package, against the command that it came with."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import ashdeck
import pandas as pd
import pytest
from ashdeck import ashlib

COMMAND = Path(sys.executable).with_name("ashdeck")
ROOT = Path(__file__).parents[2]
TOWER = ROOT / "examples/kernels/tower.ts"


def command(*words):
    return subprocess.run([COMMAND, *map(str, words)], capture_output=True, text=True, check=False)


def printed(*words):
    return json.loads(command(*words).stdout)


@pytest.mark.parametrize("game", [*ashdeck.ids(), TOWER])
def test_a_game_gives_what_the_command_prints(game):
    assert ashdeck.run(game) == printed("run", game)
    assert ashdeck.snapshot(game, seed=9) == printed("run", game, "--seed", 9, "--snapshot")
    assert ashdeck.run(ashdeck.spec(game) | ({"kernel": game} if game == TOWER else {})) == ashdeck.run(game)


@pytest.mark.parametrize("game", ashdeck.ids())
def test_a_dict_that_is_edited_between_calls_is_read_as_it_stands(game):
    spec = ashdeck.spec(game)
    for seed in 9, 10:
        spec["seed"] = seed
        assert ashdeck.snapshot(spec, []) == printed("run", game, "--seed", seed, "--ops", "[]", "--snapshot")
    spec["name"] = "Edited"
    assert ashdeck.spec(spec) == spec
    with pytest.raises(ValueError, match="seed"):
        ashdeck.run(spec | {"seed": 0})


def test_a_spec_is_an_id_a_path_a_dict_a_save_or_a_link(tmp_path):
    path = tmp_path / "六.json"
    path.write_text('// 六种颜色\n{"rules": {"types": 6}}', encoding="utf-16")
    expected = printed("run", "match3", "--set", "rules.types=6")
    for spec in path, str(path), {"rules": {"types": pd.Series([6])[0]}}:
        assert ashdeck.run(spec) == expected
    assert ashdeck.run("match3", set={"rules.types": 6}) == expected
    game = ashdeck.Playthrough("combat", ["p0", "e"], preset="first")
    assert ashdeck.run(game.link()) == ashdeck.run(json.loads(game.save())) == game.digest()
    assert ashdeck.proxy("match3") == {"off": 74, "on": 0}
    with pytest.warns(UserWarning, match="colour"):
        ashdeck.run({"rules": {"types": 6, "colour": 1}})


def test_bad_input_raises_the_commands_message():
    for call, words in [
        (lambda: ashdeck.run("combat", ["p0", "fly"]), ["run", "combat", "--ops", "p0,fly"]),
        (lambda: ashdeck.run("matc3"), ["run", "matc3"]),
        (lambda: ashdeck.run({"game": "match3", "rules": {"rows": 99}}), ["run", "match3", "--set", "rules.rows=99"]),
        (lambda: ashdeck.sweep("match3", metrics="scor"), ["sweep", "match3", "--metric", "scor"]),
        (lambda: ashdeck.study("rythm", "match3"), ["study", "rythm", "match3"]),
    ]:
        with pytest.raises(ValueError) as caught:
            call()
        assert f"error: {caught.value}\n" == command(*words).stderr
    for options in {"seeds": [1, 3]}, {"seeds": range(9)}, {"games": -1}, {"games": 5, "seeds": "1..5"}:
        with pytest.raises(ValueError, match="seeds|games"):
            ashdeck.games("match3", **options)
    with pytest.raises(TypeError, match="sed"):
        ashdeck.run("match3", sed=1)


def test_a_policy_in_python_plays_undoes_and_shows_as_its_page():
    game = ashdeck.Playthrough("match3")
    start = game.snapshot()
    assert (game.step((0, 48)), game.undo(), game.undo(), game.snapshot()) == (False, True, False, start)
    while not game.over:
        assert game.step(game.legal()[0])
    assert game.digest() == printed("run", "match3", "--set", "rules.policy=first")
    assert game._repr_html_().startswith("<iframe") and game.ops[-1] in game._repr_html_()
    assert game.svg("zh").startswith("<svg")


@pytest.mark.parametrize("grain", ["games", "steps"])
def test_columns_are_the_commands_rows(grain, tmp_path):
    columns = getattr(ashdeck, grain)("match3", seeds=range(1, 51), vary={"rules.types": range(5, 7)})
    rows = command("sweep", "match3", "--seeds", "1..50", "--vary", "rules.types=5,6", "--rows", grain).stdout
    (tmp_path / "rows.csv").write_text(rows)
    pd.testing.assert_frame_equal(pd.DataFrame(columns), pd.read_csv(tmp_path / "rows.csv"))


def test_the_lab_gives_the_commands_results_and_charts(tmp_path):
    chart, as_json = tmp_path / "chart.svg", ["--games", 200, "--format", "json"]
    sweep = ashdeck.sweep("match3", games=200, vary={"rules.types": "4..6"})
    assert sweep == printed("sweep", "match3", "--vary", "rules.types=4..6", "--svg", chart, *as_json)
    assert sweep._repr_svg_() == chart.read_text()
    rhythm = ashdeck.study("rhythm", "match3", games=200, options={"series": "chain"})
    assert rhythm == printed("study", "rhythm", "match3", "--option", "series=chain", *as_json)
    assert "|" in rhythm.markdown("zh")
    tuned = ashdeck.tune("match3", vary={"params.targetScore": range(900, 2001)}, metric="won", target=0.6, games=200)
    goal = ["--vary", "params.targetScore=900..2000", "--metric", "won", "--target", 0.6]
    assert tuned == printed("tune", "match3", *goal, *as_json)
    named = ashdeck.games("combat", games=1, variants={"hard": {"params.enemyAttack": 60}})
    assert (named["variant"], named["won"]) == (["hard"], [0])
    with pytest.warns(UserWarning, match="games=9"):
        ashdeck.sweep("match3", seeds=range(1, 10))


@pytest.mark.parametrize(
    "call",
    [
        lambda: ashdeck.sweep("match3", games=2_000_000_000),
        lambda: ashdeck.run(
            "match3",
            set={
                "params.moveCount": 40_000,
                "params.targetScore": 10**12,
                "rules.policy": "lookahead",
                "rules.rows": 12,
                "rules.cols": 12,
            },
        ),
    ],
)
def test_a_long_call_releases_the_gil_and_stops_at_ctrl_c(call):
    # The timer's thread needs the GIL to send the signal.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    time.sleep(0.5)
    before = time.process_time()
    time.sleep(0.5)
    assert time.process_time() - before < 0.2, "the work goes on"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("for (;;);", "endless loop"),
        ("const down = (n) => down(n) + 1; down(0);", "too deep"),
        ("const all = []; for (;;) all.push(new Array(1e6).fill(1));", "memory"),
        ("state.gold = 0.5;", "fraction"),
    ],
)
def test_a_bad_kernel_raises_and_python_goes_on(step, words, tmp_path):
    command("new", tmp_path / "mine")
    path = tmp_path / "mine.ts"
    good, source = ashdeck.run(path), path.read_text()
    path.write_text(source.replace("state.day += 1;", step))
    for call in ashdeck.run, ashdeck.sweep:
        with pytest.raises(ValueError, match=words):
            call(path)
    path.write_text(source)
    assert ashdeck.run(path) == good


def test_the_books_calls():
    spec = ashlib.load_spec()
    assert spec == printed("spec", "combat")
    spec["params"]["enemyAttack"] = 14
    assert ashlib.run_spec(spec, ["e"])["playerHp"] == 46


def test_the_worked_script_prints_the_proxys_experiments(tmp_path):
    script = [sys.executable, ROOT / "examples/experiments.py"]
    lines = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True, check=True).stdout.splitlines()
    proxy = ashdeck.proxy("combat")
    for row in proxy["orderProbe"]:
        assert f"{' '.join(row['order'])}: damage {row['dealt']}, block {row['block']}, energy {row['energy']}" in lines
    for row in proxy["turnOrder"]:
        wins, health = [row["winFirst"], row["winEnemy"]], [row["hpFirst"], row["hpEnemy"]]
        assert f"attack {row['enemyAttack']}, {row['strategy']}: wins {wins}, hit points {health}" in lines
    assert (tmp_path / "moves.png").read_bytes().startswith(b"\x89PNG")


def test_the_stubs_match_the_module(tmp_path):
    stubtest = [sys.executable, "-m", "mypy.stubtest", "ashdeck._native"]
    result = subprocess.run(stubtest, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
