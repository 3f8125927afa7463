"""What would stop a checkout from working as a Hugging Face Space, found before it is sent."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.version import InvalidVersion, Version

_POINTER = b"version https://git-lfs.github.com/spec/"
_SNIFFED_BYTES = 8000  # Git calls a file binary if it finds a zero byte among these.
_LARGEST_PLAIN_FILE = 10_000_000
_COLOURS = ("red", "yellow", "green", "blue", "indigo", "purple", "pink", "gray")
_LONGEST_DESCRIPTION = 60
_OLDEST_PYTHON = Version("3.11")


def _git(folder: Path, *arguments: str) -> list[str]:
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True)
    if done.returncode:
        raise ValueError(
            f"git cannot read {folder}: {done.stderr.decode(errors='replace').strip()}"
        )
    return [entry for entry in done.stdout.decode(errors="replace").split("\0") if entry]


def _files(folder: Path) -> Iterator[str]:
    untracked = _git(folder, "ls-files", "-z", "--others", "--exclude-standard")
    for name in [*_git(folder, "ls-files", "-z"), *untracked]:
        if not (folder / name).is_file():
            continue
        with open(folder / name, "rb") as file:
            head = file.read(_SNIFFED_BYTES)
        if head.startswith(_POINTER):
            yield f"{name} is an LFS pointer in place of the file. Run `git lfs pull`."
        elif b"\0" in head and name in untracked:
            yield (
                f"{name} is a binary that git does not track: a push leaves it out, and an upload "
                "publishes it. Commit it or move it away."
            )


def _outside_lfs(folder: Path) -> Iterator[str]:
    """Git holds a file in LFS as a short text, so it counts that file's lines."""
    counts = "--numstat", "--no-renames", "-z"
    changes = _git(folder, "log", "--format=", *counts) + _git(folder, "diff", "--cached", *counts)
    names = {change.strip("\n")[4:] for change in changes if change.strip("\n").startswith("-\t-")}
    for entry in _git(folder, "ls-tree", "-r", "-z", "--long", "HEAD"):
        details, name = entry.split("\t", 1)
        if (size := details.split()[-1]).isdigit() and int(size) > _LARGEST_PLAIN_FILE:
            names.add(name)
    for name in sorted(names):
        yield (
            f"{name} is binary or over 10 MB, and LFS does not track it, now or in history. "
            "Use `hf upload`, or `git lfs migrate import`."
        )


def _version(value: object) -> Version | None:
    try:  # YAML reads an unquoted 3.10 as the number 3.1.
        return Version(value) if isinstance(value, str) else None
    except InvalidVersion:
        return None


def _settings(folder: Path, front: dict[str, object]) -> Iterator[str]:
    if front.get("sdk") != "gradio":
        yield "sdk must be gradio."
    lines = (folder / "requirements.txt").read_text(encoding="utf-8-sig").splitlines()
    gradio = [Requirement(line.split("#")[0]) for line in lines if line.startswith("gradio")]
    allowed = next((need.specifier for need in gradio if need.name == "gradio"), None)
    sdk = _version(front.get("sdk_version"))
    if sdk is None or (allowed is not None and sdk not in allowed):
        yield f"sdk_version must be a Gradio version that requirements.txt allows ({allowed})."
    python = _version(front.get("python_version"))
    if python is None or python < _OLDEST_PYTHON:
        yield f'python_version must be {_OLDEST_PYTHON} or later, in quotes, such as "3.12".'
    if not (folder / str(front.get("app_file", "app.py"))).is_file():
        yield "app_file must name a file that exists."
    for key in "colorFrom", "colorTo":
        if key in front and front[key] not in _COLOURS:
            yield f"{key} must be one of {', '.join(_COLOURS)}."
    if len(str(front.get("short_description", ""))) > _LONGEST_DESCRIPTION:
        yield f"short_description must have at most {_LONGEST_DESCRIPTION} characters."


def _front_matter(folder: Path) -> Iterator[str]:
    lines = (folder / "README.md").read_text(encoding="utf-8-sig").splitlines()
    if lines[:1] != ["---"] or "---" not in lines[1:]:
        yield "it must open the file, between two lines of ---."
        return
    try:
        front = yaml.safe_load("\n".join(lines[: lines.index("---", 1)]))
    except yaml.YAMLError as error:
        yield f"it is not YAML: {' '.join(str(error).split())}"
        return
    yield from _settings(folder, front if isinstance(front, dict) else {})


def find_problems(folder: Path, upload: bool = False) -> list[str]:
    """`upload` is for `hf upload`, which needs no LFS on this side, where `git push` does."""
    return [
        *_files(folder),
        *(() if upload else _outside_lfs(folder)),
        *(f"README.md's front matter: {problem}" for problem in _front_matter(folder)),
    ]
