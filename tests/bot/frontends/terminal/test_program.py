"""The `turnpost` program, run as a user runs it."""

import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import program
from bot.frontends.terminal.lines import read_command, split_speaker
from bot.runtime import settings
from rules import catalog

ROOT = Path(__file__).resolve().parents[4]
SCRIPT = """\
# A comment, then a blank line.

ann: /game new ruleset:scoobies pace:off
ann: /game join character:Buffy
"Bo Diddley": /game join Giles
ann: /game start
"Bo Diddley": /do orders:draw; move library; research master say:I may have found something.
nonsense
ann: /roll 2d6+3
ann: /turn
ann: /game end confirm
ann: /game export
"""


def environment():
    """Never with an installed service's settings."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "TURNPOST_"))
    }
    return kept | {"PYTHONPATH": str(ROOT), "TURNPOST_DB": "turnpost.db"}


@pytest.fixture
def turnpost(tmp_path):
    def run(*arguments, given=""):
        command = [sys.executable, "-m", "bot", *map(str, arguments)]
        return subprocess.run(
            command, input=given, text=True, capture_output=True, cwd=tmp_path, env=environment()
        )

    return run


@pytest.fixture
def in_process(tmp_path, monkeypatch, capsys):
    """Many times quicker, for a command that some other call has run as a process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["turnpost", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            program.main()
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment())
    return run


def test_json_is_one_line_per_command_and_a_seed_repeats_the_game(
    turnpost, in_process, tmp_path, planner_process
):
    (tmp_path / "script.txt").write_bytes(SCRIPT.replace("\n", "\r\n").encode("utf-16"))
    piped = turnpost("play", "--db", "a.db", "--seed", 5, "--format", "json", given=SCRIPT)
    scripted = in_process("play", "script.txt", "--db", "b.db", "--seed", 5, "--format", "json")
    answers = [json.loads(line) for line in piped.stdout.splitlines()]
    assert piped.stdout.splitlines()[:-1] == scripted.stdout.splitlines()[:-1]
    assert [answer["ok"] for answer in answers] == [True] * 5 + [False] + [True] * 4
    assert all(
        answer.keys() >= {"ok", "public", "private", "files", "rolls", "waiting", "over"}
        for answer in answers
    )
    assert answers[3]["waiting"] == ["ann", "Bo Diddley"]
    assert answers[4]["rolls"][-1].keys() == {"id", "label", "sides", "faces"}
    assert answers[6]["totals"] == [sum(answers[6]["rolls"][0]["faces"]) + 3]
    assert "/scoobies draw" in answers[7]["options"]

    export = Path(answers[-1]["files"][0])
    assert turnpost("verify", export).returncode == 0
    record = json.loads(export.read_text())
    record["rolls"][0]["faces"][0] = record["rolls"][0]["faces"][0] % 6 + 1
    export.write_text(json.dumps(record))
    altered = in_process("verify", export)
    assert (altered.returncode, "Roll #1" in altered.stderr) == (1, True)
    assert "not a game exported" in in_process("verify", "script.txt").stderr


def test_a_forum_gm_gets_posts_pictures_and_private_messages_apart(in_process, tmp_path):
    (tmp_path / "script.txt").write_text(SCRIPT)
    output = in_process("play", "script.txt", "--format", "bbcode").stdout
    assert "[quote]I may have found something.[/quote]" in output
    assert "[spoiler]" in output
    assert "----- PRIVATE, FOR Bo Diddley -----" in output
    assert Path(output.split("----- FILE -----\n")[1].splitlines()[0]).read_bytes().startswith(b"\x89PNG")


def test_with_no_token_a_newcomer_is_dealt_in_and_plays_by_numbers(turnpost, in_process, monkeypatch):
    first = turnpost(given="scoobies\n1\n1\n")
    assert first.returncode == 0
    assert "discord.com/developers" in first.stdout.splitlines()[0]
    assert "Played by a stand-in." in first.stdout
    assert ". Other moves" in first.stdout
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    assert "where you left it" in in_process().stdout


def test_serve_with_no_token_gives_advice_and_fails(in_process):
    result = in_process("serve")
    assert (result.returncode, len(result.stderr.splitlines())) == (78, 4)


def test_simulate_reports_json_and_refuses_a_bad_table(turnpost, in_process):
    report = json.loads(turnpost("simulate", "scoobies", "--players", 2, "--games", 3, "--json").stdout)
    assert (report["games"], report["finished"], report["errors"], sum(report["outcomes"].values())) == (
        3,
        3,
        0,
        3,
    )
    assert "seats 2 to 5" in in_process("simulate", "scoobies", "--players", 9).stderr


def test_a_simulation_that_breaks_names_its_seed(monkeypatch, capsys, logged_errors):

    monkeypatch.setattr(catalog.ruleset("scoobies"), "audit", lambda g: ["a cube is missing"])
    with pytest.raises(SystemExit, match="1"):
        program.simulate("scoobies", games=1, seed=42)
    assert "Seed 42 failed" in capsys.readouterr().err
    logged_errors.clear()


def test_doctor_finds_a_game_that_does_not_load_and_backup_overwrites_nothing(in_process, tmp_path):
    (tmp_path / "script.txt").write_text(SCRIPT)
    in_process("play", "script.txt")
    assert in_process("doctor").returncode == 0
    assert "exists already" in in_process("backup", "turnpost.db").stderr
    with closing(sqlite3.connect(tmp_path / "turnpost.db")) as db, db:
        db.execute("UPDATE entries SET state = x'00' WHERE state IS NOT NULL")
    report = in_process("doctor")
    assert (report.returncode, "Game 1 does not load" in report.stdout) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", [".env", ".env.txt"])
def test_env_files_load_as_windows_saves_them(tmp_path, encoding, name):
    (tmp_path / name).write_bytes(
        'DISCORD_TOKEN = a.b.c \r\nTURNPOST_DB="C:\\new\\tést.db"\r\n'.encode(encoding)
    )
    assert settings.read_env_file(tmp_path / ".env") == {
        "DISCORD_TOKEN": "a.b.c",
        "TURNPOST_DB": "C:\\new\\tést.db",
    }


@pytest.mark.parametrize(
    ("line", "name", "args"),
    [
        (
            "/gm override 7 6 4 reason:time: it flies",
            "gm override",
            {"roll": "7", "faces": "6 4", "reason": "time: it flies"},
        ),
        ("/roll 1d20 adv secret", "roll", {"dice": "1d20 adv", "secret": True}),
        ("/do fight target:Luke say:say: no", "do", {"orders": "fight target:Luke", "say": "say: no"}),
        ('/whisper "Cy Jones" two\\nlines', "whisper", {"to": "Cy Jones", "text": "two\nlines"}),
        ("/STATUS public:False", "status", {"public": False}),
    ],
)
def test_option_names_may_be_left_out_and_a_value_runs_to_the_next_name(line, name, args):
    command, read = read_command(line)
    assert (command.name, read) == (name, args)


def test_a_name_with_punctuation_goes_in_quotes():
    assert split_speaker('"Dr. A: B/C": /help') == ("Dr. A: B/C", "/help")
    assert split_speaker("/say text:a: /b") == (None, "/say text:a: /b")
