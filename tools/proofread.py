"""List the texts that do not fit their screens in a language, and the room that each has."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare("check")

from game.words import LANGUAGES, speaking
from tools.harness.proofreading import misfits, walk_to
from tools.harness.tour import SCREENS, scratch_home


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("screens", nargs="*", help="routes of the tour; default: all of them")
    options, listed = parser.parse_args(argv), set[str]()
    if unknown := [screen for screen in options.screens if screen not in SCREENS]:
        parser.error(f"no screen is called {unknown[0]}; choose from {', '.join(SCREENS)}")
    for screen in options.screens or SCREENS:
        with scratch_home() as home, speaking(options.language):
            for text, fault in misfits(walk_to(screen, home)):
                if text not in listed:
                    listed.add(text)
                    print(f'{screen}: "{text}" ({len(text)}) {fault}')
    print(f"Texts that do not fit: {len(listed)}")
    return 1 if listed else 0


if __name__ == "__main__":
    sys.exit(main())
