import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DEFT = [sys.executable, "-c", "from bot.cli import main; main()"]


def run(*command, cwd=None):
    outside = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    return subprocess.run([*map(str, command)], cwd=cwd, env=outside, capture_output=True, encoding="utf-8")


def test_each_seat_is_shown_what_it_sees():
    shown = run(*DEFT, "demo", "--as", "Tomas", "/check stealth 11", "/check law 11", "/check per").stdout
    assert "Everyone sees:\n    Tomas · Stealth vs Medium 11" in shown
    assert "DM to GM:\n    In #table\n    Tomas · Knowledge (Law)" in shown
    assert "Only Tomas sees:\n    per could be" in shown


def test_the_fluid_party():
    assert "Kara · Long Blade vs 10" in run(*DEFT, "demo", "--system", "fluid", "/check long blade").stdout


@pytest.mark.parametrize(("line", "why"), [("/chek", "not a command"), ("Bob: /help", "no seat called Bob")])
def test_a_line_that_cannot_be_played_is_explained(line, why):
    ended = run(*DEFT, "demo", line)
    assert ended.returncode == 1 and why in ended.stderr and "Traceback" not in ended.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(source, tmp_path):
    if not (uv := shutil.which("uv")) or (source == "git" and not (ROOT / ".git").exists()):
        pytest.skip("needs uv and a git checkout")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    ended = run(uv, "tool", "run", "--isolated", "--from", package, "deft", "demo", "/check deftness 11", cwd=tmp_path)
    assert "+ Agility 3 − 2 untrained = " in ended.stdout, ended.stderr
