"""Keep the catalogues in game/catalogues. docs/languages.md says how."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare("translate")

from babel.messages.pofile import PoFileError, generate_po

from game.words import ENGLISH, LANGUAGES
from tools.translation import catalogue, faults


def todo(code: str) -> None:
    entries = catalogue.read(code)
    waiting = faults.untranslated(entries)
    for message in list(entries):
        if message.id and not any(message is each for each in waiting):
            entries.delete(message.id, message.context)
    print(*generate_po(entries, width=0, omit_header=True, include_lineno=False), sep="", end="")


def check(code: str) -> bool:
    found = [f"{fault}; run update" for fault in faults.out_of_date(code)]
    if code != ENGLISH:
        entries = catalogue.read(code)
        found += faults.mistakes(entries)
        if waiting := faults.untranslated(entries):
            found.append(f"{len(waiting)} of {len(entries)} messages are left; run todo")
    for fault in found or ["all is well"]:
        print(f"{code}: {fault}")
    return not found


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "action",
        choices=("update", "todo", "check"),
        help="update: merge the source's messages into the .po files, and compile them; "
        "todo: print what is untranslated or fuzzy; check: list all that is wrong",
    )
    parser.add_argument("language", nargs="?", choices=LANGUAGES, help="default: all of them")
    return parser


def main(argv: list[str] | None = None) -> int:
    options, passed = parser().parse_args(argv), True
    for code in [options.language] if options.language else LANGUAGES:
        try:
            if options.action == "update":
                catalogue.update(code)
            elif options.action == "check":
                passed &= check(code)
            elif code != ENGLISH:
                todo(code)
        except (OSError, PoFileError) as error:
            print(f"{code}: {error}", file=sys.stderr)
            passed = False
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
