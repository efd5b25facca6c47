"""Starting an export that goes on in the status bar."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.core.messages import _
from linreg_gui.export.pipeline import Export, Writer, feed
from linreg_gui.export.slice_timer import SliceTimer


def start_export(jobs: Jobs, export: Export[Any], path: Path, tell: Callable[[str], None]) -> Job:
    writer = Writer(export, path)
    SliceTimer(jobs, feed(export, writer))
    title, saved = _("Exporting {name}", name=path.name), _("Saved {name}.", name=path.name)
    return jobs.start(title, writer.run, lambda written: tell(saved), output=path)
