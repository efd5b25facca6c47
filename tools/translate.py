"""Make or update a catalogue, and compile it. New messages are left empty, and old ones go."""

import argparse
import io
from contextlib import redirect_stderr
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir
from babel.messages.plurals import get_plural

from linreg_gui.files.built_in import built_in_texts

ROOT = Path(__file__).parents[1]


def messages() -> dict[tuple[str | None, str], str]:
    """The context and text of each, and its plural if it has one."""
    with redirect_stderr(io.StringIO()):  # Babel takes each blank's f-string for a message
        extracted = [entry[2] for entry in extract_from_dir(ROOT / "linreg_gui")]
    found: dict[tuple[str | None, str], str] = {}
    for text, several in (each if isinstance(each, tuple) else (each, "") for each in extracted):
        found[None, text] = found.get((None, text)) or several
    return found | dict.fromkeys(built_in_texts(), "")


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py translate", description=__doc__)
    parser.add_argument("language", help="such as zh_CN or de")
    language = parser.parse_args().language
    path = ROOT / "resources" / "languages" / f"{language}.po"
    catalogue = polib.pofile(str(path), wrapwidth=0) if path.exists() else polib.POFile(wrapwidth=0)
    plurals = get_plural(language)
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": plurals.plural_forms,
    }
    known: dict[object, polib.POEntry] = {
        (entry.msgctxt, entry.msgid): entry for entry in catalogue
    }
    catalogue.clear()
    for (context, text), several in messages().items():
        new = polib.POEntry(msgctxt=context, msgid=text)
        if several:
            new.msgid_plural, new.msgstr_plural = several, dict.fromkeys(range(plurals[0]), "")
        catalogue.append(known.get((context, text), new))
    catalogue.save(str(path), newline="\n")
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    print(path, "lacks", len(catalogue.untranslated_entries()), "messages.")


if __name__ == "__main__":
    main()
