from pathlib import Path

import pytest

from bot.problem import HostProblem
from bot.settings import Settings, load_settings
from bot.storage.location import Location


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL"):
        monkeypatch.setenv(name, "")


def test_the_environment_beats_a_file_as_notepad_saves_it(tmp_path, monkeypatch):
    lines = ['DISCORD_TOKEN = "a$b"', "shard_count=4", "SHARD_IDS=1, 3", "LOG_LEVEL=error"]
    (tmp_path / ".env").write_text("\r\n".join(lines), "utf-8-sig")
    monkeypatch.setenv("LOG_LEVEL", "warning")
    assert load_settings() == Settings("a$b", "", 4, [1, 3], "WARNING")
    assert "a$b" not in repr(load_settings())


@pytest.mark.parametrize("line", ["SHARD_COUNT=0", "SHARD_COUNT=two", "SHARD_IDS=0", "LOG_LEVEL=loud"])
def test_a_bad_setting_is_named(tmp_path, line):
    (tmp_path / ".env").write_text(line)
    with pytest.raises(HostProblem, match=line.partition("=")[0]):
        load_settings()


@pytest.mark.parametrize("url", ["deft.db", "sqlite://", "sqlite:///:memory:", "mysql://a:password@b/c"])
def test_a_url_that_would_keep_nothing_is_refused(url):
    with pytest.raises(HostProblem, match="should look like") as refused:
        Location.parse(url)
    assert refused.value.exit_code == 2


def test_only_a_home_that_exists_is_expanded(tmp_path):
    assert Location.parse("sqlite:///~/deft.db").file == Path.home().resolve() / "deft.db"
    assert Location.parse("sqlite:///~deft.db").file == tmp_path.resolve() / "~deft.db"


def test_a_password_is_never_shown():
    assert str(Location.parse("postgres://deft:hunter2@db.example/deft")) == "postgresql://deft:***@db.example/deft"
    with pytest.raises(HostProblem, match="%40"):
        Location.parse("postgres://deft:hunter@2@db.example/deft")
