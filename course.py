"""Install the course into .venv, beside this file, and start it. This needs nothing but Python.

python3 course.py            open the lessons; other arguments go to descent-course (try --help)
python3 course.py present    open the projector mode
python3 course.py test       run the tests; other arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

# An old Python must get as far as this message, so this file keeps to syntax that Python 3.6 can read.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"The course needs Python 3.11 or later, and this is Python {sys.version.split()[0]}. "
        "Get a newer one from https://www.python.org/downloads/ or see the README for uv and conda."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
RECEIPT = VENV / "installed.txt"  # written last, so an install that was cut short has none


def recipe() -> str:
    """A digest of all that an install depends on, including where the course is."""
    files = [ROOT / "pyproject.toml", *sorted(path for path in ROOT.glob("jupyter-config/**/*") if path.is_file())]
    return hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in files)).hexdigest()


def step(command: list[str | Path], advice: str) -> None:
    if subprocess.call(command, cwd=ROOT) != 0:
        sys.exit(advice)


def install(target: str) -> None:
    """Install "." or ".[test]", unless that is done already."""
    wanted = f"{recipe()} {target}"
    if PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_text().startswith(wanted):
        return
    print(f"Installing the course into {VENV}. This takes a few minutes, once.", flush=True)
    advice = (
        f"Could not make an environment in {VENV}. Check that you can write there, and delete it if it exists. "
        "On Debian and Ubuntu, first run: sudo apt install python3-venv"
    )
    if not PYTHON.exists():
        step([sys.executable, "-m", "venv", "--without-pip", VENV], advice)
    step([PYTHON, "-m", "ensurepip"], advice)
    RECEIPT.unlink(missing_ok=True)
    step(
        [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", target],
        "The install failed; the reason is above. Check the network, then run the same command again.",
    )
    RECEIPT.write_text(wanted)


def hand_over(program: Path, arguments: list[str]) -> None:
    """Let the program take over this terminal, and Ctrl+C with it."""
    if WINDOWS:  # which cannot replace a running process
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [str(program), *arguments])


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        workers = "4" if (os.cpu_count() or 1) >= 4 else "2"
        # A notebook's cells share one kernel, so each file must stay with one worker.
        hand_over(PYTHON, ["-m", "pytest", "-n", workers, "--dist", "loadfile", *arguments[1:]])
    else:
        install(".")
        hand_over(PROGRAMS / "descent-course", arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to carry on.")
