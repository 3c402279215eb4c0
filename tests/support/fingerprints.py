"""Answers and node counts of the compiled searches, which every build must give alike."""

import json
import sys
from functools import cache

from bootstrap.environment import CHECKOUT
from game.ai.compiled import PLAIN_VARIABLE
from tests.support.checkouts import run

FILES = sorted((CHECKOUT / "tests" / "ai" / "fingerprints").glob("[a-z]*.py"))


def expression(file):
    """It gives whether the searches are compiled, and the file's fingerprint, as JSON."""
    load = f"exec({file.read_text('utf-8')!r}, names := {{'__name__': 'fingerprint'}})"
    answer = "[__import__('game').ai.is_compiled(), names['fingerprint']()]"
    return f"({load}, __import__('json').dumps({answer}))[1]"


@cache
def fingerprint(file, plain):
    program = f"print({expression(file)})"
    result = run(sys.executable, "-c", program, cwd=CHECKOUT, **{PLAIN_VARIABLE: "1" * plain})
    assert result.returncode == 0, result.stderr
    compiled, answers = json.loads(result.stdout)
    assert answers
    assert compiled != plain, "compile the searches with: python -m game.ai.compiler"
    return answers
