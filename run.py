"""Runs deckodds from this folder, setting up its own virtual environment first.

python3 run.py chance ...   any deckodds command
python3 run.py test         the tests; further arguments go to pytest
python3 run.py lint         ruff, mypy and import-linter
python3 run.py bench        the benchmarks
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
_COMPILED = "llvmlite,numba,numpy,pydantic-core,rapidfuzz,scipy"
TASKS = {
    "test": [[PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadfile"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(SCRIPTS / "lint-imports")],
    ],
    "bench": [[PYTHON, "-m", "benchmarks"]],
}


def set_up(extras: str) -> None:
    """Install the project, unless that was done here with today's requirements."""
    pins = ROOT / "constraints.txt"
    wanted = (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (digest + extras, digest + "[dev]"):
        return
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"No virtual environment could be made: {error}\nOn Debian, install python3-venv.")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--only-binary", _COMPILED, "--editable", "." + extras]
    # A Python newer than the pins has no wheels of them, and building those takes very long.
    for pinning in (["--constraint", pins.name], []):
        command = install + pinning
        if not subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            break
        if not pinning:
            sys.exit("The libraries could not be installed. Check the network, and try again.")
        print("Trying the newest libraries instead of the pinned ones.", file=sys.stderr)
    stamp.write_text(digest + extras)


def hand_over(command: list[str]) -> int:
    """Become the command, so that whatever ends this process ends it. Windows has no such call."""
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may start this script
        sys.exit("deckodds needs Python 3.11 or later.")
    steps = TASKS.get(arguments[0]) if arguments else None
    set_up("[dev]" if steps else "")
    if not steps:
        return hand_over([PYTHON, "-m", "deckodds", *arguments])
    os.chdir(ROOT)
    if len(steps) == 1:
        return hand_over(steps[0] + arguments[1:])
    statuses = [subprocess.call(step + arguments[1:]) for step in steps]
    return next(filter(None, statuses), 0)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
