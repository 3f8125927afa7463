"""run.py's choices on each system, with its child processes recorded in place of being run."""

import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

import run

ROOT = Path(__file__).parents[1]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    state = SimpleNamespace(installs=[], gpu=False, mirror=False, online=True, torch=False)

    def call(command, check=False, **_):
        if "install" in command:
            failed = "--no-deps" in command and not (
                state.online if "--index-url" in command else state.mirror
            )
            state.installs += [] if failed else [" ".join(command[5:])]
        else:
            failed = "show" in command and not state.torch
        if failed and check:
            raise subprocess.CalledProcessError(1, command)
        return subprocess.CompletedProcess(command, int(failed))

    (tmp_path / "python").touch()
    monkeypatch.setattr(run, "HOME", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "has_gpu", lambda: state.gpu)
    monkeypatch.setattr(run.subprocess, "run", call)
    monkeypatch.setattr(run.sys, "platform", "linux")
    return state


def from_pytorch(build):
    return (
        f"--no-deps torch=={run.TORCH}+{build} --index-url https://download.pytorch.org/whl/{build}"
    )


@pytest.mark.parametrize(
    ("platform", "gpu", "first"),
    [
        ("linux", False, [from_pytorch("cpu")]),
        ("linux", True, []),
        ("darwin", False, []),
        ("win32", False, []),
        ("win32", True, [from_pytorch("cu130")]),
    ],
)
def test_cuda_comes_only_with_a_gpu(machine, monkeypatch, platform, gpu, first):
    machine.gpu = gpu
    monkeypatch.setattr(run.sys, "platform", platform)
    run.install([])
    assert machine.installs == [*first, "--editable ."]


def test_a_mirror_comes_first(machine):
    machine.mirror = True
    run.install([])
    assert machine.installs == [f"--no-deps torch=={run.TORCH}+cpu", "--editable ."]


def test_without_the_cpu_build_it_stops_rather_than_fetch_cuda(machine):
    machine.online = False
    with pytest.raises(SystemExit, match="Set-up stopped"):
        run.main(["install"])
    assert machine.installs == []


def test_nothing_is_installed_twice(machine):
    machine.torch = True
    for extras in [], [], ["test"], [], ["test"]:
        run.install(extras)
    assert machine.installs == ["--editable .", "--editable .[test]"]


def test_ci_runs_the_readme_s_test_command():
    for name in "README.md", ".ci/run":
        assert "\npython run.py test\n" in (ROOT / name).read_text(encoding="utf-8")
