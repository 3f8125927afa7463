import shutil
import subprocess
from pathlib import Path

import pytest

from jdsum.cli import main
from jdsum.ui.space import find_problems

ROOT = Path(__file__).parents[2]
WEIGHTS = b"\x08\0\0\0weights"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 11\n".encode()


def commit(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    git = ["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--allow-empty", "-m", "a"]:
        subprocess.run([*git, *step], check=True, capture_output=True)


@pytest.fixture
def space(tmp_path):
    for name in "README.md", "requirements.txt", "app.py", ".gitignore":
        shutil.copy(ROOT / name, tmp_path)
    commit(tmp_path, {})
    return tmp_path


def test_the_project_s_own_front_matter_passes(space, capsys):
    assert main(["check-space", str(space)]) == 0
    assert "No problem" in capsys.readouterr().out


def test_a_pointer_in_place_of_weights(space, capsys):
    commit(space, {"weights.safetensors": POINTER})
    assert main(["check-space", str(space), "--upload"]) == 2
    assert "weights.safetensors is an LFS pointer" in capsys.readouterr().err


def test_weights_that_lfs_has_fetched(space):
    commit(space, {"weights.safetensors": POINTER})
    (space / "weights.safetensors").write_bytes(WEIGHTS)
    assert find_problems(space) == []


def test_a_binary_that_git_does_not_track(space):
    (space / "runs").mkdir()
    for name in "岗位 表.xlsx", "runs/ignored.bin":
        (space / name).write_bytes(WEIGHTS)
    (problem,) = find_problems(space, upload=True)
    assert problem.startswith("岗位 表.xlsx is a binary that git does not track")


def test_files_outside_lfs_stop_a_push_but_no_upload(space):
    commit(space, {"old.png": WEIGHTS})
    (space / "old.png").unlink()
    commit(space, {"权重.bin": WEIGHTS, "big.txt": b"a" * 10_000_001})
    named = [problem.split()[0] for problem in find_problems(space)]
    assert named == ["big.txt", "old.png", "权重.bin"]
    assert find_problems(space, upload=True) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sdk: docker", "sdk must"),
        ("sdk_version: 5.0.0", "sdk_version"),
        ("sdk_version: latest", "sdk_version"),
        ("python_version: 3.12", "in quotes"),
        ('python_version: "3.10"', "3.11 or later"),
        ("app_file: main.py", "app_file"),
        ("colorTo: teal", "colorTo"),
        (f"short_description: {'a' * 61}", "at most 60"),
        ("title: a: b", "not YAML"),
    ],
)
def test_bad_front_matter(space, line, cause):
    readme = space / "README.md"
    text = readme.read_text(encoding="utf-8").replace("\n---\n", f"\n{line}\n---\n", 1)
    readme.write_text(text, encoding="utf-8")
    (problem,) = find_problems(space)
    assert cause in problem


def test_no_front_matter(space):
    (space / "README.md").write_text("# jdsum\n")
    (problem,) = find_problems(space)
    assert "must open the file" in problem
