"""Set the course up in an environment of its own, then open it or test it.

python run.py start     open the course in JupyterLab (any other gdlab command works too)
python run.py test      run the tests
python run.py lint      run ruff and mypy
python run.py bench     run the benchmarks
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each task's extra in pyproject.toml, and the modules that it runs.
TASKS = {
    # A notebook's cells share a kernel, so each file must stay with one worker.
    "test": (
        "test",
        ["pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadfile"],
    ),
    "lint": ("lint", ["ruff check", "ruff format --check", "mypy"]),
    "bench": ("benchmarks", ["benchmarks"]),
}
GDLAB_EXTRAS = {"build": "authoring", "site": "site"}


def install(extra: str | None) -> None:
    """Install the project, unless this same request has already succeeded in this same place."""
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    request = target.encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(request).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    # The outer pip does the work, because some systems ship Python without ensurepip.
    venv.create(ENVIRONMENT, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "--quiet"]
    if subprocess.call([*pip, "pip", "--editable", target]):
        sys.exit("The installation failed; pip's message above says why.")
    stamp.touch()


def run_module(words: list[str], folder: Path) -> int:
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    process = subprocess.Popen([PYTHON, "-m", *words], cwd=folder, env={**os.environ, "PATH": path})
    # Ctrl+C is for the child: JupyterLab asks before it stops.
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    code = process.wait()
    signal.signal(signal.SIGINT, previous)
    return code


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before pip can check)
        sys.exit("The course needs Python 3.11 or later.")
    if not words or words[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if words[0] not in TASKS:
        install(GDLAB_EXTRAS.get(words[0]))
        return run_module(["gdlab", *words], Path.cwd())
    extra, commands = TASKS[words[0]]
    install(extra)
    codes = [run_module([*command.split(), *words[1:]], ROOT) for command in commands]
    return int(any(codes))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
