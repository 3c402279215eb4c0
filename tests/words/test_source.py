"""Every message in the source can be extracted, and is translated only when it is used."""

import ast
import subprocess
import sys
from collections import defaultdict
from string import Formatter

import pytest

from bootstrap.environment import CHECKOUT
from tools.translation.catalogue import MARKERS, template

TEXTS = {"sentence": 1, "Phrase": 1, "counted": 1}
"""How many arguments are text. The other markers have two."""


def calls_in(source):
    nodes = ast.walk(ast.parse(source))
    return [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MARKERS]


@pytest.fixture(scope="module")
def calls():
    files = set((CHECKOUT / "game").rglob("*.py")) - {CHECKOUT / "game" / "words.py"}
    return [(file, call) for file in files for call in calls_in(file.read_bytes())]


def message_of(call):
    """Its context and its English forms, or None if they are not literals."""
    arguments = call.args[: TEXTS.get(call.func.id, 2)]
    if not all(isinstance(each, ast.Constant) for each in arguments):
        return None
    texts = tuple(each.value for each in arguments)
    if "context" in call.func.id.lower():
        return texts[0], texts[1:]
    return None, texts * 2 if call.func.id == "counted" else texts


def fault_of(call):
    if not (message := message_of(call)):
        return "not a literal"
    context, texts = message
    if not template().get(texts[0], context):
        return "not extracted"
    fields = (field for text in texts for _, field, _, _ in Formatter().parse(text))
    blanks = {field.partition(".")[0] for field in fields if field is not None}
    given = {each.arg for each in call.keywords} | ({"count"} if len(texts) == 2 else set())
    if not call.func.id.startswith("Phrase") and None not in given and blanks - given:
        return "a blank is not filled"
    return None


def test_every_message_is_a_literal_that_is_extracted_and_filled(calls):
    assert len(calls) > 800
    assert [(file, call.lineno, fault) for file, call in calls if (fault := fault_of(call))] == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('sentence(f"{cell} wins")', "not a literal"),
        ("plural('a', many, 2)", "not a literal"),
        ("sentence('Nowhere in the game')", "not extracted"),
        ("sentence('{cell} is safe.', name=1)", "a blank is not filled"),
    ],
)
def test_a_faulty_message_is_found(source, fault):
    assert fault_of(*calls_in(source)) == fault


def test_a_message_has_the_same_plural_wherever_it_is_used(calls):
    """gettext knows it by its first form alone."""
    uses = defaultdict(set)
    for context, texts in filter(None, (message_of(call) for _, call in calls)):
        uses[context, texts[0]].add(texts)
    assert [texts for texts in uses.values() if len(texts) > 1] == []


IMPORT_EVERYTHING = """
import importlib, pkgutil, game.words

def refuse(code):
    raise AssertionError("translated at import")

game.words._catalogue = game.words._patterns = refuse
for module in pkgutil.walk_packages(game.__path__, "game."):
    importlib.import_module(module.name)
"""


def test_nothing_is_translated_at_import():
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], cwd=CHECKOUT, check=True)
