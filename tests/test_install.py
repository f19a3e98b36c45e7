"""dicepress installed away from the checkout. The libraries that it depends on are borrowed from this environment."""

import json
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from books import pdf_text

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-build-isolation", "--no-index"]


def call(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def wheel(folder):
    call(*PIP, "wheel", *ALONE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "out", "__pycache__"))
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "All"],
    ):
        call("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("route", [wheel, git_url])
def test_build_works_in_an_empty_folder(tmp_path, route):
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env/bin/python"
    packages = Path(call(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    call(python, *PIP[1:], "install", *ALONE, "--ignore-installed", route(tmp_path / "source"))
    empty = tmp_path / "empty"
    empty.mkdir()
    assert Path(call(python, "-c", "import dicepress; print(dicepress.__file__)", cwd=empty)).is_relative_to(packages)
    built = json.loads(call(tmp_path / "env/bin/dicepress", "build", "--only", "screen", "--json", cwd=empty))
    assert [file["path"] for file in built["files"]] == ["build/out/jorune/screen.pdf", "build/out/overland/screen.pdf"]
    assert "Force March" in pdf_text(empty / "build/out/overland/screen.pdf")
    call(tmp_path / "env/bin/dicepress", "new", "mine", cwd=empty)
    assert "0 errors" in call(tmp_path / "env/bin/dicepress", "check", "mine", cwd=empty)
