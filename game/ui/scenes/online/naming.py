"""Asks a player for the name that a friend at another screen will see."""

from collections.abc import Callable

from game.ui.scenes.common import Prompt, ask_for_text
from game.ui.shell import Context
from game.words import sentence


def ask_name(
    context: Context, then: Callable[[], object], skip: Callable[[], object] | None = None
) -> None:
    """Ask for the player's name, which their page takes too."""

    def accept(name: str) -> None:
        context.records.profiles.rename(context.player.player, name)
        then()

    advice = sentence("Your friend will see it.")
    ask_for_text(
        context, Prompt(sentence("Your name"), accept, context.player.name, advice, skip=skip)
    )
