"""A lecture from the command line, read back by other programs."""

import base64
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import av
import numpy as np
import pytest
from PIL import Image
from pptx import Presentation

from linreg_gui.cli import main
from linreg_gui.core.errors import Cancelled, ignore_progress
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.view import View
from linreg_gui.core.lecture.marks import Mark, axes_of
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.handouts.formats import handout_for
from linreg_gui.export.handouts.pages import pages_of
from linreg_gui.export.pipeline import export_now
from linreg_gui.export.slide import lay_out_slide
from linreg_gui.files.saved import linreg
from linreg_gui.plots.sheets.readout import ShortReadout

HOSTILE = '</title><script>alert("x")</script> & $scenes \x07'


@pytest.fixture
def lecture(qapp, scene, tmp_path):
    plain = scene()
    mark = Mark("label", "history", axes_of("history", plain.experiment), ((5, 1),), "secret mark")
    scenes = (
        replace(plain, title="Guess", caption="Which line?", answer="That one", notes="Wait.",
                step=0,
                view=View(plots=("fit",), guessing=True, steps_per_second=600)),
        replace(plain, title=HOSTILE, caption=HOSTILE, notes=HOSTILE, marks=(mark,), step=7,
                view=View(plays=False, panel="compare")),
        replace(plain, title=r"Only $\theta_0$", caption="$$x^2$$", view=View(hidden=("plots",))),
    )  # fmt: skip
    linreg.save(Document(scenes[0], scenes, HOSTILE, 0), tmp_path / "talk.linreg")
    return tmp_path / "talk.linreg"


def exported(lecture, name, *options):
    path = lecture.with_name(name)
    assert main(["export", str(lecture), "-o", str(path), "--size", "640x360", *options]) == 0
    return path


def frames_of(video):
    with av.open(io.BytesIO(video)) as container:
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]


def words_in(svg):
    return " ".join(re.findall(r">([^<>]+)</text>", svg.read_text("utf-8")))


def test_a_scene_exports_as_it_is_shown(lecture):
    first = words_in(exported(lecture, "1.svg", "--scene", "1"))
    assert "Which line?" in first and "the guess" in first and "step 0 of" in first
    assert not any(words in first for words in ("That one", "normal equation", "iteration", "Wait"))
    second = words_in(exported(lecture, "2.svg", "--scene", "2"))
    assert "secret mark" in second and "Difference" in second and "&lt;script&gt;" in second
    bare = words_in(exported(lecture, "3.svg", "--scene", "2", "--view", "history"))
    assert "step 7 of" in bare and "secret mark" in bare and "script" not in bare


def test_the_pdf_has_a_page_of_vectors_for_each_scene_and_answer(lecture):
    content = exported(lecture, "talk.pdf", "--scene", "all").read_bytes()
    assert content.count(b"/Type /Page\n") == 4
    assert b"/Subtype /Image" not in content


def test_on_paper_a_run_that_would_play_from_its_start_is_at_its_end(scene):
    start = replace(scene(), step=0)
    still, asking = replace(start, view=View(plays=False)), replace(start, answer="So.")
    scenes = start, replace(start, step=7), still, asking
    pages = pages_of(Document(start, scenes), lambda done: None)
    end = pages[0].frame.length
    assert [page.on_paper.step for page in pages] == [end, 7, 0, 0, end] and end > 7


def test_the_numbers_give_way_to_the_plots_on_a_cramped_slide_with_compare(qapp, scene):
    def parts(caption):
        compared = replace(scene(), title="Both", caption=caption, view=View(panel="compare"))
        return lay_out_slide(frame_of(compared), (1280, 720))[0]

    assert ShortReadout in parts("")
    tall = r"With $$\begin{bmatrix} x^{(1)} \\ \vdots \\ x^{(m)} \end{bmatrix}$$"
    assert ShortReadout not in parts(tall)


def test_the_deck_has_titles_notes_and_a_video_over_its_still(lecture):
    slides = list(Presentation(exported(lecture, "talk.pptx", "--scene", "all")).slides)
    as_text = HOSTILE.removesuffix(" \x07")
    assert [s.shapes.title.text[: len(as_text)] for s in slides] == [
        "Guess",
        "Guess",
        as_text,
        "Only θ₀",
    ]
    assert slides[1].notes_slide.notes_text_frame.text == "Wait."
    assert [len(slide.shapes) for slide in slides] == [2, 3, 2, 2]
    _title, still, movie = slides[1].shapes
    assert (movie.left, movie.top, movie.width) == (still.left, still.top, still.width)
    parts = {rel.target_part for rel in slides[1].part.rels.values()}
    (video,) = (part.blob for part in parts if part.content_type == "video/mp4")
    first, *_, last = frames_of(video)
    picture = np.asarray(Image.open(io.BytesIO(still.image.blob)).convert("RGB"))
    assert np.abs(first - picture).mean() < 3 and np.abs(last - first).max() > 100


def test_the_web_page_needs_no_other_file_and_keeps_text_as_text(lecture):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(exported(lecture, "talk.html", "--scene", "all").read_text("utf-8"))
    names = [tag for tag, _ in tags]
    assert [names.count(tag) for tag in ("section", "img", "video", "script")] == [3, 3, 1, 1]
    sources = [attributes["src"] for _, attributes in tags if "src" in attributes]
    assert all(source.startswith("data:") for source in sources)
    assert len(frames_of(base64.b64decode(sources[1].partition(",")[2]))) > 15
    assert sum('<script>alert("x")' in text for text in texts) == 3
    assert "Wait." not in str((tags, texts))


@pytest.mark.parametrize("name", ["a.pdf", "a.pptx", "a.html"])
def test_a_cancelled_handout_leaves_the_old_file(lecture, name):
    def cancel_half_way(fraction):
        if fraction > 0.4:
            raise Cancelled

    path, pages = lecture.with_name(name), pages_of(linreg.load(lecture), ignore_progress)
    path.write_text("old")
    with pytest.raises(Cancelled):
        export_now(handout_for(path, "", pages, FigureSpec(size=(320, 180))), path, cancel_half_way)
    assert (path.read_text(), len(list(path.parent.iterdir()))) == ("old", 2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o a.pptx", "add “--scene all”"),
        ("-o a.png --scene all", "must end in one of .pdf"),
        ("-o a.pdf --scene all --alpha 1", "as they are"),
        ("-o a.html --scene all --theme transparent", "cannot be transparent"),
    ],
)
def test_refusals(lecture, capsys, monkeypatch, words, message):
    monkeypatch.chdir(lecture.parent)
    assert main(["export", str(lecture), *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert list(lecture.parent.iterdir()) == [lecture]
