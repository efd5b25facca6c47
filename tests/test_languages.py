"""Every catalogue is whole, and changes nothing but words."""

import json
import re
import string
from collections import Counter
from pathlib import Path

import polib
import pytest
from PySide6.QtCore import QLocale

from linreg_gui.cli import main
from linreg_gui.core.data.dataset import dataset_of
from linreg_gui.core.data.entry import typed_number, typed_numbers
from linreg_gui.core.data.expressions import parse
from linreg_gui.core.lecture.marks import axes_of
from linreg_gui.core.lecture.markup import formulas_in
from linreg_gui.core.messages import _
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.split import typed_holdout
from linreg_gui.files.built_in import translated_lesson
from linreg_gui.files.languages import ENGLISH, first_known, languages, speak
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.plots.drawing import language as starting
from linreg_gui.plots.drawing.text import width_of, wrapped, wrapped_by_phrase
from linreg_gui.plots.typeset.formulas import formula
from tools.translate import messages

RESOURCES = Path(__file__).parents[1] / "resources"
HOUSES = str(RESOURCES / "samples" / "houses.csv")
OTHERS = [code for code in languages() if code != ENGLISH]


def catalogue(language):
    return polib.pofile(str(RESOURCES / "languages" / f"{language}.po"))


@pytest.mark.parametrize("language", OTHERS)
def test_nothing_is_missing_or_left_over(language):
    translated = {
        (entry.msgctxt, entry.msgid) for entry in catalogue(language).translated_entries()
    }
    assert translated == set(messages()), f"run.py translate {language}"


@pytest.mark.parametrize("language", OTHERS)
def test_the_compiled_catalogue_is_up_to_date(language):
    compiled = (RESOURCES / "languages" / f"{language}.mo").read_bytes()
    assert compiled == catalogue(language).to_binary(), f"run.py translate {language}"


@pytest.mark.parametrize("language", OTHERS)
def test_blanks_and_menu_letters_match(language):
    def blanks(text):
        names = {part[1] for part in string.Formatter().parse(text)} - {None}
        return names, re.findall(r"&(\w)", text.upper())

    faults = [
        entry.msgid
        for entry in catalogue(language)
        for text in entry.msgstr_plural.values() or [entry.msgstr]
        if not entry.msgctxt and blanks(text) != blanks(entry.msgid_plural or entry.msgid)
    ]
    assert faults == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_translated_lesson_keeps_its_numbers_formulas_and_marks(qapp, language, tmp_path):
    def numerals(scene):
        words = re.sub(r"\$\$.*?\$\$", "", " ".join(scene.script))
        return Counter(re.findall(r"\d+(?:[.,]\d+)*", words))

    def marks_in_sight(scene):
        return [mark.axes == axes_of(mark.plot, scene.experiment) for mark in scene.marks]

    speak(language)
    for lesson in lessons():
        translated = translated_lesson(lesson)
        for old, new in zip(lesson.scenes, translated.scenes, strict=True):
            assert new.title != old.title and numerals(new) == numerals(old), old.title
            assert all(formula(span.text) for text in new.script for span in formulas_in(text))
            assert marks_in_sight(new) == marks_in_sight(old)
            assert analyse(new.experiment).fit.exact.cost == analyse(old.experiment).fit.exact.cost
    linreg.save(translated, tmp_path / "lesson.linreg")
    speak(ENGLISH)
    assert linreg.load(tmp_path / "lesson.linreg").scenes[0].script == translated.scenes[0].script


def test_the_courses_own_terms():
    speak("zh_CN")
    words = "Hypothesis", "Cost", "Gradient descent", "Learning rate", "Scaling", "Normal equation"
    assert " ".join(map(_, words)) == "假设函数 代价函数 梯度下降 学习率 特征缩放 正规方程"


@pytest.mark.parametrize(
    ("system", "chosen"),
    [
        ("zh_CN", "zh_CN"),
        ("zh_Hans_CN", "zh_CN"),
        ("en_GB", "en"),
        ("de_DE", "en"),
        ("zh_TW", "en"),
    ],
)
def test_the_systems_language_is_followed(system, chosen):
    assert first_known(QLocale(system).uiLanguages()) == chosen
    assert first_known(["en", *QLocale(system).uiLanguages()]) == "en"


def test_a_language_that_no_font_can_show_is_not_drawn_as_boxes(
    qapp, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(type(starting.metrics(12)), "inFontUcs4", lambda metrics, code: code < 256)
    starting.start_speaking(None, "zh_CN")
    assert _("Fit") == "Fit"
    assert main(["export", HOUSES, "-o", str(tmp_path / "a.png"), "--language", "zh_CN"]) == 2
    assert "fonts-noto-cjk" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.csv", "a.py", "a.linreg", "json"])
def test_what_programs_read_does_not_change(name, tmp_path, capsys):
    results = []
    for language in ("en", "zh_CN"):
        command = ["fit", "--json"] if name == "json" else ["export", "-o", str(tmp_path / name)]
        options = ["--feature", "size", "--feature", "bedrooms", "--holdout", "0.3", "--folds", "3"]
        assert main([*command, HOUSES, *options, "--language", language]) == 0
        printed = capsys.readouterr().out
        results.append(json.loads(printed) if name == "json" else (tmp_path / name).read_bytes())
    assert results[0] == results[1]


def test_the_report_and_a_refusal_are_translated(capsys):
    assert main(["fit", HOUSES, "--language", "zh_CN"]) == 0
    assert main(["fit", HOUSES, "--language", "zh_CN", "--alpha", "fast"]) == 2
    printed = capsys.readouterr()
    assert "正规方程" in printed.out and "不是数字" in printed.err


def test_full_width_input():
    data = dataset_of("表", {"面积": [1.0, 2], "ＡＢ１": [3.0, 5], "价（元）": [1.0, 3]})
    for wide, narrow in {
        "log（面积）": "log(面积)",
        "ｌｏｇ（面积＋１。５）＊ＡＢ１": "log(面积+1.5)*ＡＢ１",
        "面积……２、`价（元）`": "面积^2/`价（元）`",
        "面积＞＝２": "面积>=2",
    }.items():
        assert parse(wide, data) == parse(narrow, data)
    assert [typed_number(text) for text in ("0。03", "－１．５ｅ３", "1，000")] == [
        0.03,
        -1500,
        1000,
    ]
    assert typed_numbers("（1；0。5）", 2) == (1, 0.5)
    assert typed_holdout("３０％", data) == 0.3


@pytest.mark.parametrize("wrap", [wrapped, wrapped_by_phrase])
def test_chinese_wraps_between_characters_and_not_before_a_full_stop(qapp, wrap):
    text = "在这里单击无法给出一行的每一列，所以只能选择。请在“数据”表中添加行。"
    for characters in range(5, 15):
        room = width_of(text[:characters], 13) + 0.5
        lines = wrap(text, room, 13, 100)
        assert "".join(lines) == text and len(lines) > 2
        assert all(width_of(line, 13) <= room and line[0] not in "，。”" for line in lines)
