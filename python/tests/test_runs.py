import csv
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import numpy as np
import pytest

import boneyard_dominoes as bd


def heaviest_first(rules, name="copy"):
    """Heavier tile, then covering the higher number, then the first end."""
    ends = rules.action_count // len(rules.tiles)
    weights = np.array([16 * (low + high) + high for low, high in rules.tiles])

    def choose(observation, action_mask):
        games = len(observation)
        shown = observation[:, rules.observation_layout["ends"]].reshape(games, ends, -1)
        # On a tree, the second of a tile's two actions covers its higher number.
        is_tree = "foot" in rules.observation_layout
        numbers = np.tile([0, 1], (games, 1)) if is_tree else shown.argmax(2)
        merit = 1 + 16 * weights[None, :, None] + numbers[:, None, :]
        return (merit.reshape(games, -1) * action_mask).argmax(axis=1)

    return bd.Policy(name, choose)


BLOCK = heaviest_first(bd.Rules("block"))


def test_a_copy_of_heaviest_first_gets_exactly_its_results(rules):
    games = 40 if "target = 0" not in rules.to_toml() or rules.players > 3 else 2000
    copy, real = (
        bd.tournament([player, "random"], rules=rules, games=games, seed=9, by=["doubles", "seat"])
        for player in [heaviest_first(rules), "copy=heaviest-first"]
    )
    assert (copy.standings, copy.pairings) == (real.standings, real.pairings)
    assert copy.breakdown == real.breakdown != []


def test_a_policy_is_asked_about_hundreds_of_games_on_the_callers_thread():
    sizes, threads = [], set()

    def choose(observation, action_mask):
        sizes.append(len(observation))
        threads.add(threading.get_ident())
        return action_mask.argmax(axis=1)

    bd.tournament([bd.Policy("first", choose), "blocker"], rules="block", games=10_000, threads=3)
    assert np.mean(sizes) > 300 and threads == {threading.get_ident()}


def test_rows_are_the_csvs_and_the_folder_is_the_commands(boneyard):
    named = bd.Policy("=<b>", BLOCK.function)
    found = bd.tournament([named, "blocker"], rules="block", games=200, out="run", record=True)
    for table in ["standings", "pairings"]:
        with open(f"run/{table}.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        assert list(found.to_pandas(table).columns) == list(rows[0])
        assert [row["score"] for row in getattr(found, table)] == [
            float(it["score"]) for it in rows
        ]
    assert {row["strategy"] for row in found.standings} == {"=<b>", "blocker"}
    assert found.html == Path("run/report.html").read_text(encoding="utf-8")
    assert "=<b>" not in found.html and "<html" not in found._repr_html_()
    assert "200 records: no faults" in boneyard("replay", "run/games.jsonl", "--check")
    with pytest.raises(FileExistsError, match="force=True"):
        bd.tournament([named, "blocker"], out="run")


def test_each_cell_has_its_type():
    vary = {"fives": [True], "hand": [5], "draw": ["none"]}
    swept = bd.sweep(["7=blocker", "true=random"], vary, games=200, by="seat")
    row = next(it for it in swept.standings if it["strategy"] == "7")
    wanted = {"hand": 5, "draw": "none", "games": 200, "note": "", "comeback_rate": None}
    assert row["fives"] is True and {key: row[key] for key in wanted} == wanted
    assert [type(row[key]) for key in ["wins", "score", "clear_of_next"]] == [int, float, bool]
    [run] = swept.runs.values()
    assert (run.breakdown[0]["value"], run.breakdown[1]["strategy"]) == ("0", "true")


def test_pairs_and_one_table_seat_a_policy_as_they_do_anyone():
    partners, three = bd.Rules("partners"), bd.Rules("block", players=3)
    for rules, field, options in [
        (partners, lambda it: [(it, "random"), "blocker"], {}),
        (partners, lambda it: [it, "blocker", it], {"unpaired": True}),
        (three, lambda it: [it, "random", "blocker"], {"one_table": True}),
        (three, lambda it: [it, "random", "blocker"], {"gauntlet": True}),
    ]:
        copy, real = (
            bd.tournament(field(player), rules=rules, games=600, **options)
            for player in [heaviest_first(rules), "copy=heaviest-first"]
        )
        assert copy.pairings == real.pairings


def test_compare_and_sweep_give_the_commands_results(boneyard):
    found = bd.compare("blocker", BLOCK, rules="block", elo1=20)
    printed = boneyard("compare", "blocker", "copy=heaviest-first", "--rules=block", "--elo1=20")
    assert found.verdict == "accepted" and found.sentence == printed.splitlines()[-1]
    assert 0 < found.lead[1] < found.lead[0] < found.lead[2]

    swept = bd.sweep([BLOCK, "blocker"], {"hand": range(4, 6)}, rules="block", games=500)
    command = "sweep copy=heaviest-first blocker --rules=block --vary=hand=4..5 --games=500 --csv"
    rows = list(csv.DictReader(boneyard(*command.split()).splitlines()))
    assert [(it["hand"], it["wins"]) for it in swept.standings] == [
        (int(it["hand"]), int(it["wins"])) for it in rows
    ]
    assert list(swept.runs) == ["hand=4", "hand=5"]


@pytest.mark.parametrize("on_fault", ["stop", "forfeit"])
def test_a_policys_exception_keeps_its_traceback_and_the_run_resumes(on_fault):
    calls = iter(range(40))

    def tires(observation, action_mask):
        if next(calls, None) is None:
            raise ZeroDivisionError("out of ideas")
        return BLOCK.function(observation, action_mask)

    options = {"rules": "block", "games": 20_000, "threads": 1, "on_fault": on_fault}
    with pytest.raises(ZeroDivisionError, match="out of ideas") as raised:
        bd.tournament([bd.Policy("copy", tires), "random"], out="run", **options)
    assert traceback.extract_tb(raised.tb)[-1].name == "tires"
    assert "partial run" in Path("run/standings.csv").read_text()
    resumed = bd.tournament([BLOCK, "random"], out="run", resume=True, **options)
    assert resumed == bd.tournament([BLOCK, "random"], **options)


def test_an_illegal_action_may_forfeit_its_game():
    wrong = bd.Policy("wrong", lambda observation, action_mask: action_mask.argmin(axis=1))
    with pytest.warns(RuntimeWarning, match="wrong chose the illegal action"):
        found = bd.tournament([wrong, "random"], rules="block", games=100, on_fault="forfeit")
    row = next(row for row in found.pairings if row["strategy"] == "wrong")
    assert row["forfeits"] > 90 and row["losses"] >= row["forfeits"]


def answering(answer):
    return [bd.Policy("mine", lambda observation, action_mask: answer(action_mask)), "random"]


@pytest.mark.parametrize(
    ("players", "options", "kind", "words"),
    [
        (answering(lambda mask: mask.argmin(1)), {}, ValueError, "`mine`: game 0: action"),
        (answering(lambda mask: mask.argmax(1) * np.nan), {}, TypeError, "`mine`.*float64"),
        (answering(lambda mask: mask.argmax()), {}, ValueError, "`mine`.*shape"),
        (answering(lambda mask: mask.fill(True) or mask.argmax(1)), {}, ValueError, "not in its"),
        ([BLOCK, bd.Policy("copy", max)], {}, ValueError, "two different"),
        ("random", {}, TypeError, "list"),
        (["random"], {}, ValueError, "at least two"),
        (["random", max], {}, TypeError, "Policy"),
        (["random"] * 2, {"games": 10**18}, ValueError, "games"),
        (["random"] * 2, {"games": 1e6}, TypeError, "`games`"),
        (["random"] * 2, {"gmaes": 5}, TypeError, "gmaes"),
        (["random"] * 2, {"record": True}, ValueError, "`out`"),
        (["random"] * 2, {"out": ""}, ValueError, "`out` is empty"),
        (["random"] * 2, {"bots": {"a": ["python"]}}, TypeError, "`bots`"),
        (["random"] * 2, {"by": "luck"}, ValueError, "luck"),
        (["random", "bot"], {"bots": {"bot": "no-such-program"}}, RuntimeError, "started"),
    ],
)
def test_bad_input_names_its_cause(players, options, kind, words):
    with pytest.raises(kind, match=words):
        bd.tournament(players, **options)


def test_other_threads_run_meanwhile_and_ctrl_c_stops_a_run_with_progress(capsys):
    # A shell's background job starts with the signal ignored, and this run would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1.5, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        bd.tournament(["blocker", "random"], games=10**11, out="run", progress=True)
    assert "of 100,000,000,000 games" in capsys.readouterr().err
    assert "partial run" in Path("run/standings.csv").read_text()


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_the_command_has_its_exit_codes_and_saves_on_ctrl_c(boneyard):
    assert boneyard("--version").split() == ["boneyard", bd.__version__]
    assert "unknown strategy" in boneyard("tournament", "nobody", status=2)
    command = [sys.executable, "-m", "boneyard_dominoes", "--games=1e11", "--out=run"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while not Path("run/checkpoint.json").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"To go on:\nboneyard tournament" in process.stderr.read()
    assert process.returncode == 130
