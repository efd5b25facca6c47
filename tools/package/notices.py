"""The licences of all that the packaged app holds, as its libraries state them."""

import re
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|licen[cs]e|copying|notice)", re.IGNORECASE)
_RULE = "=" * 100


def libraries(name: str = "linreg-gui", extras: tuple[str, ...] = ()) -> dict[str, Distribution]:
    """All that a package needs on this system, however indirectly."""
    found: dict[str, Distribution] = {}
    for need in map(Requirement, distribution(name).requires or ()):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            library = distribution(need.name)
            found |= {library.name: library} | libraries(need.name, tuple(need.extras))
    return found


def notices() -> str:
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    pythons = [path for home in homes for path in home.glob("LICENSE*.txt")]
    parts = [
        Path(__file__).with_name("notices.txt").read_text("utf-8"),
        "\n\n".join([f"Python {sys.version}", *(path.read_text("utf-8") for path in pythons[:1])]),
        *(_notice(library) for _name, library in sorted(libraries().items())),
    ]
    return f"\n\n{_RULE}\n".join(parts)


def _notice(library: Distribution) -> str:
    about = library.metadata
    fields = ("License-Expression", "License", "Home-page", "Project-URL")
    lines = [f"{field}: {value}" for field in fields for value in about.get_all(field) or ()]
    files = (file for file in library.files or () if _LICENCE_FILE.search(file.as_posix()))
    texts = (file.read_binary().decode(errors="replace") for file in files if file.suffix != ".pyc")
    return "\n\n".join([f"{library.name} {library.version}", "\n".join(lines), *texts])
