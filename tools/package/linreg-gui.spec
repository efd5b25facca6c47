# PyInstaller's recipe: two programs in one folder, with a console and without.
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from linreg_gui.files.languages import languages

ROOT = Path(SPECPATH).parents[1]
BUILD = ROOT / "build"
UNUSED_MODULES = [
    *"tkinter matplotlib pandas scipy sklearn OpenGL pytest setuptools babel yaml".split(),
    *"PySide6.QtNetwork PySide6.QtUiTools pyqtgraph.opengl pyqtgraph.examples openpyxl".split(),
    *"PIL.AvifImagePlugin PIL.WebPImagePlugin PIL.ImageTk PIL.ImageQt".split(),
    *"PIL.ImageCms lxml.html lxml.objectify lxml.isoschematron hypothesis".split(),
    *"ssl _ssl _hashlib sqlite3".split(),
]
if find_spec("_polars_runtime_compat"):
    UNUSED_MODULES.append("_polars_runtime_32")
UNUSED_FILES = re.compile(
    r"opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS)|qdirect2d|pyqtgraph/colors/"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations)/"
    r"|imageformats/(?!(lib)?qsvg)|platformthemes/libqgtk|platforms/libq(vnc|eglfs|linuxfb|minimal|vkk)"
    r"|^api-ms-win|^ucrtbase"  # Windows 10 has them
    r"|-info/(direct_url|RECORD)|__pycache__"  # these name the folder that it was built in
    rf"|translations/(?!qtbase_({'|'.join(languages())}))"
)

data = [(str(ROOT / "resources"), "linreg_gui/resources"), (str(BUILD / "NOTICES.txt"), ".")]
for package in ("ziamath", "ziafont", "latex2mathml", "pptx", "chardet"):
    data += collect_data_files(package)

analysis = Analysis(
    [str(ROOT / "linreg_gui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=["ziamath.fonts", "ziafont.fonts", *collect_submodules("chardet")],
    excludes=UNUSED_MODULES,
    # The exported script quotes our source, and python-pptx finds its templates from its own.
    module_collection_mode={"linreg_gui.core": "pyz+py", "pptx.oxml": "pyz+py", "pptx.parts": "pyz+py"},
)
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]
    for entries in (analysis.binaries, analysis.datas)
)
code = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else str(BUILD / "icon.png")
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("linreg-gui", True), ("linreg-gui-app", False))
]
folder = COLLECT(*programs, binaries, datas, name="linreg-gui")

if sys.platform == "darwin":
    kind = {"CFBundleTypeName": "linreg-gui experiment", "CFBundleTypeExtensions": ["linreg"]}
    BUNDLE(
        folder,
        name="linreg-gui.app",
        icon=icon,
        info_plist={
            "CFBundleExecutable": "linreg-gui-app",
            "CFBundleDocumentTypes": [kind | {"CFBundleTypeRole": "Editor"}],
            "LSMinimumSystemVersion": "14.0",
        },
    )
