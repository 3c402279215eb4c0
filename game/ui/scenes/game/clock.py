"""The clock as players meet it: its faces over the board, and the choice of one."""

from dataclasses import dataclass
from functools import partial

from game.match import person_name
from game.records import Clock
from game.rules import Player
from game.ui.shell import Context
from game.ui.toolkit import (
    HEADING,
    IDLE,
    STRONG,
    Box,
    Canvas,
    Choice,
    Description,
    Element,
    GridLayout,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import sentence

_TIMES = (15, 30, 60, 120, 180, 300, 600)
_INCREMENTS = (0, 1, 2, 5, 10)
_LOW_SECONDS = 10


def _digits(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@dataclass
class ClockFace(Widget):
    """One player's time. It is lit while it runs, and filled once it is low."""

    side: Player
    name: str
    seconds: int | None
    """None while the clock is switched off."""
    running: bool

    @property
    def _is_low(self) -> bool:
        return self.seconds is not None and self.seconds <= _LOW_SECONDS

    @property
    def _text(self) -> str:
        return sentence("No clock") if self.seconds is None else _digits(self.seconds)

    def describe(self) -> Description:
        low = sentence("{name} is short of time.", name=self.name)
        news = [low] if self._is_low and self.seconds else []
        return Description("note", listed(sentence("Clock"), self.name, self._text), news=news)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box = canvas.theme, Box.at(self.box.centre, min(self.box.width, 168), 36)
        colour = theme.colour_of(self.side)
        ground, outline, ink = theme.panel, theme.border, theme.quiet_text
        if self._is_low:
            ground, outline, ink, colour = colour, colour, theme.panel, theme.panel
        elif self.running:
            ground, outline, ink = mix(ground, colour, 0.12), colour, theme.text
        canvas.rounded(box, ground, outline, thickness=1 + self.running, radius=18)
        mark, rest = box.inset(12, 0).cut_left(18, 4)
        timer, words = rest.cut_right(18, 4)
        canvas.sprite(self.side.lower(), mark.centre, 18, colour)
        if self.running:
            canvas.sprite("icons/timer", timer.centre, 18, colour)
        canvas.text(self._text, words, STRONG if self.seconds is None else HEADING, ink, "centre")


def chosen_clock(context: Context, for_two: bool) -> Clock | None:
    """The clock for a new game against a friend, or the computer. The player has X's time."""
    times = context.settings.friend_clock if for_two else context.settings.computer_clock
    return Clock(times[0], times[1], times[2]) if times else None


def clock_choice(context: Context, for_two: bool) -> Element:
    """The player's time and, once there is one, any friend's and the increment."""
    own, other, increment, *_ = chosen_clock(context, for_two) or (0, 0, 0)

    def choose(place: int, seconds: int) -> None:
        times = [own, other, increment]
        times[place] = seconds
        if place == 0 and (own == other or not for_two):
            times[1] = seconds  # Equal times change together.
        setting = "friend_clock" if for_two else "computer_clock"
        context.play_sound("click")
        context.change_settings(**{setting: tuple(times) if times[0] else ()})

    def times_of(name: str, chosen: int) -> dict[int, str]:
        return {each: f"{name}  {_digits(each)}" for each in sorted({*_TIMES, chosen} - {0})}

    player, friend = person_name(context.player), person_name(context.friend)
    gains = {
        each: sentence("+{seconds} s a move", seconds=each)
        for each in sorted({*_INCREMENTS, increment})
    }
    mine = {0: sentence("No clock"), **times_of(player, own)}
    choices = [Choice("clock", mine, own, partial(choose, 0)).titled(sentence("Clock"))]
    if own and for_two:
        theirs = Choice("friend-clock", times_of(friend, other), other, partial(choose, 1))
        choices.append(theirs.titled(sentence("Your friend's time")))
    if own:
        gain = Choice("increment", gains, increment, partial(choose, 2))
        choices.append(gain.titled(sentence("Extra time")))
    columns = 1 if context.canvas.area.width < 640 else 2 + for_two
    return GridLayout(choices, columns=columns)
