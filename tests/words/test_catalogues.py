from gettext import GNUTranslations

import pygame
import pytest
from babel.messages import Catalog

from game.ui.toolkit import Canvas
from game.words import ENGLISH, LANGUAGES
from tools import translate
from tools.translation import catalogue, faults

each_translation = pytest.mark.parametrize("code", [code for code in LANGUAGES if code != ENGLISH])


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_catalogue_is_up_to_date(code):
    assert list(faults.out_of_date(code)) == [], "run tools/translate.py update"


@each_translation
def test_no_translation_is_missing_or_fuzzy(code):
    assert len(faults.untranslated(catalogue.read(code))) == 0, "run tools/translate.py todo"


@pytest.mark.parametrize("code", ["es", "fr"])
def test_only_the_plural_for_millions_adds_a_word(code):
    plurals = [each.string for each in catalogue.read(code) if each.pluralizable]
    assert [other for _, millions, other in plurals if len(other) > len(millions)] == []


@each_translation
def test_the_translations_can_be_filled_and_drawn(code):
    entries = catalogue.read(code)
    assert "Model-translated" in entries.header_comment
    assert list(faults.mistakes(entries)) == []
    text = "".join(form for each in entries for form in faults.forms(each.string))
    pygame.font.init()
    canvas = Canvas(pygame.Surface((1, 1)))
    assert [each for each in set(text) - set("\n\xa0") if canvas.missing_from_font(each)] == []


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{cell} wins", "{cell} gewinnt", None),
        ("{cell} wins", "gewinnt", "lacks {cell}"),
        ("{cell} wins", "{cell} {feld}", "should not have {feld}"),
        ("{cell} wins", "{cell", "expected '}'"),
        ("{games:,}", "{games}", "lacks {games:,}"),
        ("Not {it!r:.20}", "Nicht {it!r}", "lacks {it!r:.20}"),
        ("Play d4.4", "Spiele d4,4", "lacks d4.4"),
        ("See --host", "Siehe --wirt", "lacks --host"),
        (("{count} move", "{count} moves"), ("ein Zug", "{count} Züge"), None),
        (("one move", "{count} moves"), ("ein Zug", "Züge"), "lacks {count}"),
    ],
)
def test_a_wrong_blank_is_found(english, translation, fault):
    entries = Catalog("de")
    entries.add(english, translation)
    found = " ".join(faults.mistakes(entries))
    assert fault in found if fault else not found


def test_an_empty_form_or_a_fuzzy_entry_counts_as_untranslated():
    entries = Catalog("de")
    entries.add("Done", "Fertig")
    waiting = [
        entries.add("Empty"),
        entries.add(("move", "moves"), ("Zug", "")),
        entries.add("Changed", "Alt", flags=["fuzzy"]),
    ]
    assert faults.untranslated(entries) == waiting


def test_a_translator_begins_a_language_and_a_later_change_is_noticed(
    tmp_path, monkeypatch, capsys
):
    source = Catalog()
    source.add("Hint")
    for module in (catalogue, faults):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
        monkeypatch.setattr(module, "template", lambda: source)

    def run(action):
        return translate.main([action, "de"]), capsys.readouterr().out

    assert run("update") == (0, "")
    assert run("todo")[1].split() == ["msgid", '"Hint"', "msgstr", '""']
    assert run("check") == (1, "de: 1 of 1 messages are left; run todo\n")
    file = tmp_path / "de.po"
    file.write_bytes(file.read_bytes().replace(b'"Hint"\nmsgstr ""', b'"Hint"\nmsgstr "Tipp"'))
    assert run("check") == (1, "de: de.mo is stale; run update\n")
    run("update")
    assert run("check") == (0, "de: all is well\n")
    with (tmp_path / "de.mo").open("rb") as compiled:
        assert GNUTranslations(compiled).gettext("Hint") == "Tipp"
    source.add("Undo")
    assert run("check") == (1, "de: not in de.po: Undo; run update\n")
