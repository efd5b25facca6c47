"""Build the app for this system into `dist`."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tools.package.notices import notices

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
NAME = f"linreg-gui-{version('linreg-gui')}-{platform.system()}-{platform.machine()}".lower()
_FORMATS = (".png", ".svg", ".pdf", ".mp4", ".gif", ".csv", ".py", ".linreg")


def main() -> int:
    BUILD.mkdir(exist_ok=True)
    (BUILD / "NOTICES.txt").write_text(notices(), "utf-8")
    _draw_icon()
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    recipe = [str(HERE / "linreg-gui.spec"), "--noconfirm", "--log-level", "WARN", *places]
    subprocess.run([sys.executable, "-m", "PyInstaller", *recipe], check=True)
    shutil.copy(BUILD / "NOTICES.txt", DIST / "linreg-gui")
    _try_out(DIST / "linreg-gui" / "linreg-gui")
    if sys.platform == "win32":
        return _make_installer()
    app = "linreg-gui.app" if sys.platform == "darwin" else "linreg-gui"
    print(shutil.make_archive(str(DIST / NAME), "gztar", DIST, app))
    return 0


def _draw_icon() -> None:
    from PIL import Image

    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "linreg-gui.svg")).render(painter)
    image.save(str(BUILD / "icon.png"))
    Image.open(BUILD / "icon.png").save(BUILD / "icon.ico")


def _try_out(program: Path) -> None:
    """Each format loads libraries of its own, which the trimming may have taken."""
    table = ROOT / "resources" / "samples" / "houses.csv"
    lesson = min((ROOT / "resources" / "lessons").iterdir())
    jobs: list[list[str | Path]] = [
        [table, "--seconds", "0.5", "-o", f"trial{end}"] for end in _FORMATS
    ]
    jobs += [[lesson, "--scene", "all", "-o", f"trial{end}"] for end in (".pptx", ".html")]
    for job in jobs:
        subprocess.run([program, "export", *job, "--size", "320x180"], cwd=BUILD, check=True)


def _make_installer() -> int:
    """The script holds all that it needs, so that makensis can also be run by hand."""
    script = DIST / "installer.nsi"
    heading = f'!define VERSION "{version("linreg-gui")}"\nOutFile "{NAME}-setup.exe"\n'
    script.write_text(heading + (HERE / "installer.nsi").read_text("utf-8"), "utf-8-sig")
    makensis = shutil.which("makensis") or shutil.which("C:/Program Files (x86)/NSIS/makensis.exe")
    if makensis is None:
        print(f"The app is in {DIST}. For its installer, install NSIS and run: makensis {script}")
        return 1
    return subprocess.call([makensis, "-V2", str(script)])


if __name__ == "__main__":
    sys.exit(main())
