import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.view import Camera, View
from linreg_gui.export import stills
from linreg_gui.export.figure import VIEWS, Figure, FigureSpec, finish_runs, preset
from linreg_gui.export.pipeline import export_now
from linreg_gui.plots.drawing.text import SMALL
from linreg_gui.plots.drawing.theme import DARK, LIGHT

SVG = "{http://www.w3.org/2000/svg}"
SMALL_SPEC = FigureSpec(size=(640, 360))


@pytest.fixture
def save(tmp_path):
    def save(frame, suffix, spec=SMALL_SPEC):
        path = tmp_path / f"figure{suffix}"
        export_now(stills.STILLS[suffix](frame, spec), path)
        return path

    return save


def words_in(path):
    """Qt starts a new element, and may drop a space, wherever the script changes."""
    texts = ElementTree.parse(path).iter(f"{SVG}text")
    return "".join("".join(text.text or "" for text in texts).split())


def laid_out(frame, spec):
    list(finish_runs(frame))
    return Figure(frame, spec)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": (99, 400)}, "from 100 to 8192"),
        ({"size": (8193, 4000)}, "from 100 to 8192"),
        ({"size": (2000, 200)}, "8 times"),
        ({"view": "side"}, "no view"),
        ({"theme": "sepia"}, "no theme"),
    ],
)
def test_limits_are_stated(options, words):
    with pytest.raises(InputError, match=words):
        FigureSpec(**options)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("size", [(100, 100), (800, 100), (100, 800), (1023, 767), (8192, 4608)])
def test_parts_neither_overlap_nor_leave_the_page(frame, view, size):
    crowded = frame(pins=[k / 10 for k in range(1, 9)], update="adam", iterations=20)
    figure = laid_out(crowded, FigureSpec(view, size))
    boxes = [box for _, box in figure.parts]
    assert all(QRect(0, 0, *size).contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("cost", ["surface", "contour"])
def test_a_slide_is_a_row_and_a_column_a_stack_in_legible_type(frame, cost):
    for name, shared_edge, points in (("slide", QRect.top, 10), ("column", QRect.left, 6.9)):
        spec = preset(name)
        figure = laid_out(frame(view=View(cost=cost)), spec)
        assert len({shared_edge(box) for _, box in figure.parts[:3]}) == 1
        assert SMALL * figure.magnification / spec.dpi * 72 >= points


@pytest.mark.parametrize(
    ("theme", "corner"),
    [("light", "#ffffffff"), ("dark", f"#ff{DARK.paper[1:]}"), ("transparent", "#00000000")],
)
def test_png_has_its_size_and_background(frame, save, theme, corner):
    image = QImage(str(save(frame(), ".png", FigureSpec("all", (641, 361), theme, dpi=300))))
    assert (image.width(), image.height(), image.dotsPerMeterX()) == (641, 361, 11811)
    assert f"#{image.pixel(0, 0):08x}" == corner


def test_bands_leave_no_seam(frame, save, monkeypatch):
    def pixels():
        image = QImage(str(save(frame(), ".png")))
        return np.array(image.constBits(), int)

    whole = pixels()
    monkeypatch.setattr(stills, "_PIXELS_A_SLICE", 640 * 37)
    assert np.mean(np.abs(pixels() - whole) > 40) < 1e-4


def test_camera_shows_and_the_pointer_does_not(frame, save):
    plain = frame()
    picture = save(plain, ".png").read_bytes()
    pointed = replace(plain, hover=np.ones(2), selection=np.arange(3), ahead=True, tool="points")
    assert save(pointed, ".png").read_bytes() == picture
    assert save(frame(view=View(camera=Camera(10, 50))), ".png").read_bytes() != picture


def test_svg_stands_alone_in_vectors_and_text(frame, save):
    shown = frame(pins=[0.03], alpha=0.2)
    path = save(shown, ".svg")
    expected = ["Fit", "Jperiteration", "price", "h(x)=", "α=0.03", "θ:=θ−α·∇J(θ)"]
    words = words_in(path)
    assert [text for text in expected if text not in words] == []
    assert f"step5of{shown.length}" in words
    assert "<image" not in path.read_text("utf-8")
    assert LIGHT.pins[0] in path.read_text("utf-8")


def test_svg_clips_no_text(frame, save):
    root = ElementTree.parse(save(frame(), ".svg")).getroot()
    clips = {f"url(#{clip.get('id')})": clip[0].get("d") for clip in root.iter(f"{SVG}clipPath")}

    def numbers(text):
        return np.array(re.findall(r"-?[\d.]+(?:e-?\d+)?", text), float).reshape(-1, 2)

    def shown(element, clip=None, matrix="1,0,0,1,0,0"):
        clip, matrix = element.get("clip-path", clip), element.get("transform", matrix)
        if element.tag == f"{SVG}text":
            x, y = float(element.get("x")), float(element.get("y"))
            point, corners = (x, y, 1) @ numbers(matrix), numbers(clips[clip])
            yield (corners.min(0) <= point).all() and (point <= corners.max(0)).all()
        for child in element:
            yield from shown(child, clip, matrix)

    assert set(shown(root)) == {True}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<b>x</b>", "<b>x</b>"),
        ("=1+1", "=1+1"),
        ("房价", "房价"),
        ("\"a\" & 'b'\n]]>", "\"a\"&'b']]>"),
        ("a\x01b\x00c", "abc"),
    ],
)
def test_svg_keeps_any_name_as_text(frame, save, name, shown):
    assert shown in words_in(save(frame((name, "y")), ".svg"))


def test_a_diverging_run_says_so(frame, save):
    path = save(frame(alpha=2.5, step=10**6), ".svg")
    assert ",diverged" in words_in(path)
    assert not re.search(r"\b(nan|inf)\b", path.read_text("utf-8"))


def test_too_few_points_give_the_reason(frame, save):
    assert "Afitneedstwopoints" in words_in(save(frame(rows=1), ".svg"))


@pytest.mark.parametrize(("name", "points"), [("slide", 960), ("column", 252)])
def test_pdf_is_one_page_of_vectors_with_fonts(frame, save, name, points):
    content = save(frame(("a", "b", "y")), ".pdf", preset(name)).read_bytes()
    [width] = re.findall(rb"/MediaBox \[0 0 ([\d.]+)", content)
    assert float(width) == points
    assert b"/ToUnicode" in content
    assert b"/Subtype /Image" not in content
