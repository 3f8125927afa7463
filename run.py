"""Set up jdsum in .venv and run it, on Linux, macOS or Windows.

python run.py                 open the page
python run.py test [ARGS]     run pytest
python run.py install [EXTRA] only install, with extras such as lint
python run.py COMMAND [ARGS]  any command of jdsum, such as summarize
"""

from __future__ import annotations  # An old Python must get as far as the message about it.

import hashlib
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PIP_INSTALL = ["-m", "pip", "install", "--quiet"]
TORCH = "2.13.0"


def has_gpu() -> bool:
    """An NVIDIA card with a working driver, the only kind that jdsum uses."""
    command = shutil.which("nvidia-smi")
    return command is not None and succeeds([command, "-L"])


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def torch_build(platform: str, gpu: bool) -> str:
    """The build to ask for by name, where PyPI's is the wrong one.

    PyPI's has CUDA, several GB of it, on Linux, and has none elsewhere.
    """
    if platform == "linux" and not gpu:
        return "cpu"
    return "cu130" if platform == "win32" and gpu else ""


def install_torch(python: str) -> None:
    """A torch that is there stays. Its dependencies come with jdsum's."""
    build = torch_build(sys.platform, has_gpu())
    if build and not succeeds([python, "-m", "pip", "show", "torch"]):
        command = [python, *PIP_INSTALL, "--no-deps", f"torch=={TORCH}+{build}"]
        if not succeeds(command):  # A mirror that pip is set to use may have it.
            index = f"https://download.pytorch.org/whl/{build}"
            subprocess.run([*command, "--index-url", index], check=True)


def install(extras: list[str]) -> None:
    """Does nothing, and so works offline, once this pyproject.toml has been installed."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    wanted = {f"{digest} {extra}" for extra in ["", *extras]}
    record = HOME / "installed.txt"
    installed = set(record.read_text().splitlines()) if record.exists() else set()
    if PYTHON.exists() and wanted <= installed:
        return
    print(f"Installing into {HOME}. The first time takes a few minutes.", file=sys.stderr)
    if not PYTHON.exists() or not succeeds([str(PYTHON), "-m", "pip", "--version"]):
        venv.create(HOME, with_pip=True, symlinks=sys.platform != "win32")
    install_torch(str(PYTHON))
    project = f".[{','.join(extras)}]" if extras else "."
    subprocess.run([str(PYTHON), *PIP_INSTALL, "--editable", project], cwd=ROOT, check=True)
    record.write_text("\n".join(sorted(installed | wanted)))


def run(arguments: list[str], folder: Path | None = None) -> int:
    with subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=folder) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # The child got it too, and may have work to save.
            return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (no installer has checked this yet)
        sys.exit("jdsum needs Python 3.11 or later.")
    command, *rest = arguments or ["serve", "--open"]
    try:
        install({"test": ["test"], "install": rest}.get(command, []))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped at: {' '.join(map(str, error.cmd))}\nThe README has another way.")
    if command == "test":
        return run(["pytest", "-q", *rest], ROOT)
    return 0 if command == "install" else run(["jdsum", command, *rest])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
