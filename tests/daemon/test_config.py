import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from papersd.daemon.cli import COMMANDS
from papersd.daemon.config import find_config, load_config, passed_over_config
from papersd.daemon.session import Session
from papersd.handlers.settings import Settings
from papersd.library.errors import PapersdError
from tests.shelf import REPOSITORY


def test_example_config_lists_every_key_with_its_default():
    example = REPOSITORY / "config.toml"
    assert load_config(example) == (Settings(), REPOSITORY / "papers")
    listed = tomllib.loads(example.read_text())
    assert {table: set(keys) for table, keys in listed.items()} == {
        t: set(k) for t, k in asdict(Settings()).items()
    }


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("[daemon]\nworker = 2", ["daemon.worker", "daemon.workers"]),
        ("[deamon]\nworkers = 2", ["deamon", "`daemon`"]),
        ("[daemon]\ndpi = 2", ["daemon.dpi", "convert.dpi"]),
        ("[daemon]\npolling = 'yes'", ["daemon.polling", "true or false"]),
        ("[daemon]\nworkers = -1", ["daemon.workers", ">= 0"]),
        ("[log]\nformat = 'xml'", ["log.format", "'json'"]),
        ("[log]\n\nformat = json", ["line 3"]),
        ("[log]\nformat = “json”", ["line 2", "left double quotation mark"]),
        ('[library]\npath = "C:\\Users"', ["line 2", "single quotes"]),
        ("[convert]\ndpi = 0", ["convert.dpi", ">= 1"]),
    ],
)
def test_mistake_names_the_key_and_the_way_out(tmp_path, toml, words):
    (tmp_path / "config.toml").write_text(toml)
    with pytest.raises(PapersdError) as raised:
        load_config(tmp_path / "config.toml")
    assert [word for word in words if word not in str(raised.value)] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_config_saved_on_windows_in_capitals_is_the_same(tmp_path, encoding):
    (tmp_path / "config.toml").write_text("[Daemon]\nWORKERS = 3\n", encoding, newline="\r\n")
    assert load_config(tmp_path / "config.toml")[0].daemon.workers == 3


def test_library_is_the_flag_then_the_environment_then_the_config(shelf, tmp_path, monkeypatch):
    def library(*flags):
        return Path(shelf.json("status", *flags)["library"]).name

    users = Path.home() / ".config" / "papersd" / "config.toml"
    users.parent.mkdir(parents=True)
    users.write_text('[library]\npath = "~/users"')
    shelf.config.write_text('[library]\npath = "local"')
    assert library() == "local"
    shelf.config.write_text("baseURL = 'the config of another tool'")
    assert library() == "users"
    monkeypatch.setenv("PAPERSD_LIBRARY", "environment")
    assert (library(), library("--library", "flag")) == ("environment", "flag")


def test_help_lists_every_command(shelf):
    listed = shelf.papersd("--help").stdout
    assert [name for name in COMMANDS if f"\n  {name} " not in listed] == []
    assert "...\n" not in listed.partition("Commands:")[2]
    assert "Did you mean 'search'?" in shelf.papersd("serach", status=2).stderr
    assert shelf.papersd("--version").stdout.startswith("papersd 0.")


def test_fixed_words_are_read_in_any_case(tmp_path):
    (tmp_path / "config.toml").write_text('[model]\nprovider = "OpenAI"\nname = "Big"')
    model = load_config(tmp_path / "config.toml")[0].model
    assert (model.provider, model.name) == ("openai", "Big")


@pytest.mark.parametrize(
    ("name", "toml", "used", "advice"),
    [
        ("config.toml", "[model]\nname = 'a'", False, "[library]"),
        ("config.toml.txt", "[library]", False, "Name it config.toml"),
        ("config.toml", "baseURL = 'another tool'\n[model]", False, None),
        ("config.toml", "library.path = 'mine'", True, None),
        ("config.toml", "[Library]\npath = broken", True, None),
    ],
)
def test_config_that_is_passed_over_is_named(tmp_path, monkeypatch, name, toml, used, advice):
    (tmp_path / name).write_text(toml)
    monkeypatch.chdir(tmp_path)
    found = find_config(None)
    assert bool(found) == used
    said = passed_over_config(found)
    assert advice in said if advice else said is None


def test_command_run_inside_a_library_uses_it(shelf, monkeypatch):
    for place in (shelf.root, shelf.write_paper("One").path):
        monkeypatch.chdir(place)
        assert Session().library.root == shelf.root
