"""Run linreg-gui from this checkout, in a virtual environment of its own.

python3 run.py [ARGS]              the app; ARGS go to linreg-gui
python3 run.py test [ARGS]         the tests; ARGS go to pytest
python3 run.py check               style, types and imports
python3 run.py benchmark [ARGS]    the benchmarks
python3 run.py package             an app that needs no Python, in dist
python3 run.py translate LANGUAGE  make or update that language's catalogue
"""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
# Each task's extra in pyproject.toml, and its commands.
TASKS = {
    "test": ("test", ["python -m pytest"]),
    "check": ("lint", ["ruff check", "ruff format --check", "mypy", "lint-imports"]),
    "benchmark": ("benchmark", ["python -m tests.benchmarks"]),
    "package": ("package", ["python -m tools.package"]),
    "translate": ("test", ["python -m tools.translate"]),
}
# What Qt's wheels need from a Linux system, and the Debian package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def main(arguments: list[str]) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("linreg-gui needs Python 3.11 or newer.")
    if sys.platform == "linux" and arguments[:1] not in (["check"], ["fit"]):
        provide_system_packages()
    if not arguments or arguments[0] not in TASKS:
        install("")
        return subprocess.call([PROGRAMS / "linreg-gui", *arguments])
    extra, commands = TASKS[arguments[0]]
    install(extra)
    failed = 0
    for program, *words in map(str.split, commands):
        failed = subprocess.call([PROGRAMS / program, *words, *arguments[1:]], cwd=ROOT) or failed
    return failed


def install(extra: str) -> None:
    """Once, and again whenever pyproject.toml changes or the checkout moves."""
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}", file=sys.stderr)
    project = f".[{extra}]" if extra else "."
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", project],
    ):
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit(f"This failed: {shlex.join(command)}")
    stamp.write_bytes(wanted)


def provide_system_packages() -> None:
    libraries = [name for name in LIBRARIES if not loads(name)]
    fonts = (font for top in FONT_FOLDERS for font in Path(top).expanduser().rglob("*.[ot]t[fc]"))
    missing = libraries if any(fonts) else [*libraries, FONT]
    if not missing:
        return
    print("Qt needs:", ", ".join(missing), file=sys.stderr)
    if shutil.which("apt-get"):
        packages = ["fonts-dejavu-core" if name == FONT else LIBRARIES[name] for name in missing]
        commands = [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    elif shutil.which("dnf"):
        packages = ["dejavu-sans-fonts" if name == FONT else f"{name}()(64bit)" for name in missing]
        commands = [["dnf", "install", "-y", *packages]]
    else:
        print("Install them with your package manager.", file=sys.stderr)
        return
    root = os.geteuid() == 0
    line = " && ".join(shlex.join(words if root else ["sudo", *words]) for words in commands)
    print("Running:" if root else "To install them:", line, file=sys.stderr)
    for command in commands if root else []:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(command, stdout=sys.stderr, env=quiet)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
