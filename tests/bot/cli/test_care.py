"""`doctor`, `backup` and `restore`, with and without an installed service."""

import os
from pathlib import Path

import pytest

from bot.cli import program, service
from bot.store.file.database import StoreError

SHIPPED = (Path(__file__).resolve().parents[3] / "scripts" / "turnpost.service").read_text()


@pytest.fixture(autouse=True)
def shell(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    monkeypatch.delenv("TURNPOST_DB", raising=False)
    monkeypatch.setattr(service, "UNIT", tmp_path / "turnpost.service")


@pytest.fixture
def installed(tmp_path):
    """The shipped unit, moved onto the room's file."""
    unit = SHIPPED.replace("/var/lib/turnpost", str(tmp_path)).replace("/etc/turnpost.env", f"{tmp_path}/env")
    service.UNIT.write_text(unit.replace("turnpost.db", "games.db"))
    (tmp_path / "env").write_text("DISCORD_TOKEN=a.b.c\n")
    Path(".env").write_text("TURNPOST_DB=turnpost.db\n")


def doctor(capsys):
    with pytest.raises(SystemExit) as stop:
        program.doctor()
    return stop.value.code, capsys.readouterr().out


@pytest.mark.parametrize("is_empty", [False, True])
def test_doctor_fails_with_no_database(capsys, is_empty):
    if is_empty:
        Path("turnpost.db").touch()
    code, report = doctor(capsys)
    [line] = [line for line in report.splitlines() if "turnpost.db" in line]
    assert (code, line[:4]) == (1, "FAIL")


async def test_doctor_checks_the_services_file_and_token(town, installed, capsys):
    code, report = doctor(capsys)
    assert code == 0
    assert f"The database is {town.path}." in report
    assert "DISCORD_TOKEN is set." in report
    assert "TURNPOST_DB" not in os.environ
    town.path.chmod(0o400)
    assert doctor(capsys)[0] == 1


def test_settings_are_read_in_systemds_order_and_the_shell_can_name_another_file(
    installed, tmp_path, monkeypatch
):
    (tmp_path / "turnpost.service.d").mkdir()
    (tmp_path / "turnpost.service.d" / "a.conf").write_text('[Service]\nEnvironment="TURNPOST_DB=a b.db"\n')
    assert service.settings_to_care_for().database == tmp_path / "a b.db"
    (tmp_path / "env").write_text("TURNPOST_DB=/srv/c.db\n")
    assert service.settings_to_care_for().database == Path("/srv/c.db")
    (tmp_path / "env").unlink()
    with pytest.raises(StoreError, match="Cannot find the settings"):
        service.settings_to_care_for()
    monkeypatch.setenv("TURNPOST_DB", "d.db")
    assert service.settings_to_care_for().database == tmp_path / "home" / "d.db"


async def test_a_restore_brings_the_game_back_and_keeps_what_it_replaces(town, installed, tmp_path):
    backup, head = Path("monday.db"), (await town.game()).meta.head
    program.backup(backup)
    await town.move()
    with pytest.raises(StoreError, match="Stop it first"):
        program.restore(backup)
    log = (tmp_path / "games.db-wal").read_bytes()
    await town.runtime.close()
    (tmp_path / "games.db-wal").write_bytes(log)  # As a crash leaves it.
    newer = town.path.read_bytes()
    program.restore(backup)
    await town.__aenter__()
    assert (await town.game()).meta.head == head
    assert (tmp_path / "games.db.replaced1.backup").read_bytes() == newer
    assert town.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"text" * 99,
        lambda data: data[:20_000],
        lambda data: data[:-8192] + bytes(8192),
    ],
)
async def test_a_bad_backup_changes_nothing(town, installed, tmp_path, spoil):
    await town.runtime.close()
    before = town.path.read_bytes()
    (tmp_path / "bad.db").write_bytes(spoil(before))
    with pytest.raises(StoreError):
        program.restore(tmp_path / "bad.db")
    assert town.path.read_bytes() == before
    await town.__aenter__()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can give a file away.")
async def test_root_restores_a_file_that_the_services_user_owns(town, installed, tmp_path, capsys):
    program.backup(Path("monday.db"))
    await town.runtime.close()
    os.chown(tmp_path, 61234, 61234)
    assert "chown 61234:61234" in doctor(capsys)[1]
    program.restore(Path("monday.db"))
    assert (town.path.stat().st_uid, doctor(capsys)[0]) == (61234, 0)
    await town.__aenter__()


def test_the_unit_does_not_restart_what_a_restart_cannot_mend():
    assert "RestartPreventExitStatus=78" in SHIPPED.splitlines()
