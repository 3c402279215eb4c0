"""The character of each kind of AI: its colour and its lines.

Its picture is sprites/faces/<kind>.svg, with a group for each mood, and its voice is in sounds/.
"""

from typing import NamedTuple

from game.ui.toolkit import Colour
from game.words import Phrase


class Character(NamedTuple):
    """No line may depend on the position, which could give a move away, or on how a game ends."""

    colour: Colour
    hello: Phrase
    chat: tuple[Phrase, Phrase]
    won: Phrase
    lost: Phrase
    worry: Phrase = Phrase("Uh-oh!")


DRAWN = Phrase("We both did well!")

CHARACTERS = {
    "random": Character(
        "#ff808c",
        Phrase("Let's roll!"),
        (Phrase("Wheee!"), Phrase("Eeny, meeny, miny…")),
        Phrase("That was pure luck!"),
        Phrase("You won? Hooray!"),
    ),
    "beginner": Character(
        "#7fe06a",
        Phrase("Hi! I'm new at this."),
        (Phrase("This is fun!"), Phrase("I'm still growing.")),
        Phrase("Oh! I won!"),
        Phrase("Wow! Teach me that!"),
        Phrase("Eek! My leaves!"),
    ),
    "easy": Character(
        "#f0b866",
        Phrase("Woof! Let's play!"),
        (Phrase("Wag, wag, wag!"), Phrase("I love this game!")),
        Phrase("Good game! Again?"),
        Phrase("Woof! You're so good!"),
        Phrase("Uh-oh. I smell a line!"),
    ),
    "medium": Character(
        "#4f86e8",
        Phrase("Let's break the ice!"),
        (Phrase("Waddle, waddle."), Phrase("I'm keeping cool.")),
        Phrase("Thanks for playing!"),
        Phrase("That was so cool!"),
        Phrase("Brrr! Thin ice!"),
    ),
    "hard": Character(
        "#ff8a3c",
        Phrase("Can you outfox me?"),
        (Phrase("My ears are up."), Phrase("I do love a puzzle.")),
        Phrase("You made me think!"),
        Phrase("Outfoxed! Bravo!"),
        Phrase("Oh, my whiskers!"),
    ),
    "perfect": Character(
        "#9674ea",
        Phrase("Hoo! Welcome, friend."),
        (Phrase("Take your time."), Phrase("Hoo, hoo.")),
        Phrase("Each game makes us wiser."),
        Phrase("Splendid! I bow to you."),
        Phrase("Hoo! I see that."),
    ),
    "rival": Character(
        "#19c2c9",
        Phrase("You and me. Ready?"),
        (Phrase("Let's go, partner!"), Phrase("We train together!")),
        Phrase("High five! One more?"),
        Phrase("You got me! High five!"),
        Phrase("Whoa, look out!"),
    ),
    "menace": Character(
        "#ffcf45",
        Phrase("I think with beads!"),
        (Phrase("Rattle, rattle."), Phrase("Shake, shake!")),
        Phrase("What lucky beads!"),
        Phrase("What a match! Bravo!"),
    ),
    "self-taught": Character(
        "#ff93bf",
        Phrase("I learn as I play!"),
        (Phrase("I'm taking notes."), Phrase("Eight arms, one pencil.")),
        Phrase("Practice helps us both!"),
        Phrase("That goes in my book!"),
    ),
    "bot": Character(
        "#7f9bc0",
        Phrase("Hello, world!"),
        (Phrase("Beep."), Phrase("Boop.")),
        Phrase("Thanks for playing!"),
        Phrase("Beep! Well played!"),
    ),
}
