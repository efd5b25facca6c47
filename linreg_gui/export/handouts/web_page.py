"""One web page that holds all its pictures and videos, and not the speaker's notes."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from string import Template

from linreg_gui.core.messages import _, language
from linreg_gui.export.handouts.clips import Clip
from linreg_gui.plots.drawing.theme import Theme


def write_web_page(title: str, theme: Theme, clips: Iterator[Clip], path: Path) -> None:
    template = files("linreg_gui.resources").joinpath("web", "lecture.html").read_text("utf-8")
    start, end = template.split("$scenes")
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.write(
            Template(start).substitute(
                vars(theme), title=escape(title), language=language().replace("_", "-")
            )
        )
        for number, group in groupby(clips, lambda clip: clip.number):
            first, *answers = group
            file.write(f'<section id="scene-{number}">\n<h2><span>{number}</span> ')
            file.write(f"{escape(first.title)}</h2>\n{_figure(first)}")
            for answer in answers:
                words = escape(_("Show the answer"))
                file.write(f"<details><summary>{words}</summary>\n{_figure(answer)}</details>\n")
            file.write("</section>\n")
        file.write(end)


def _figure(clip: Clip) -> str:
    still, words = "data:image/png;base64," + b64encode(clip.png).decode(), escape(clip.description)
    if not clip.mp4:
        return f'<figure><img src="{still}" alt="{words}"></figure>\n'
    video = "data:video/mp4;base64," + b64encode(clip.mp4).decode()
    play, pause, timeline = (escape(text) for text in (_("Play"), _("Pause"), _("Timeline")))
    return (
        f'<figure><video muted playsinline poster="{still}" src="{video}" aria-label="{words}">'
        f'</video>\n<div><button data-play="{play}" data-pause="{pause}">{play}</button>'
        f'<input type="range" max="1" step="any" value="0" aria-label="{timeline}">'
        "</div></figure>\n"
    )
