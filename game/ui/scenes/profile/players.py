"""Who is playing, or who their friend is: the players, to choose, add, rename or delete."""

from functools import partial

from game.match import person_name, player_label
from game.seats import GUEST, Seat
from game.ui.scenes.common import ConfirmDialog, Prompt, ask_for_text
from game.ui.shell import Context, Page, Scene
from game.ui.toolkit import TOUCH, Action, Button, Element, Paragraph, Row, Space
from game.words import sentence


class PlayersScene(Scene):
    """The list of players, from which to choose who is playing, or with `friend` their friend."""

    help = "players"

    def __init__(self, context: Context, friend: bool = False) -> None:
        super().__init__(context)
        self._friend = friend
        context.records.profiles.refresh()
        self.focus = f"player-{self._chosen.player}"

    def layout(self) -> Element:
        context = self.context
        seats = [profile.seat for profile in context.records.profiles]
        if self._friend:
            seats = [Seat(player=GUEST), *(seat for seat in seats if seat != context.player)]
        add = partial(ask_for_text, context, Prompt(sentence("A new player"), self._add))
        return Page(
            context,
            sentence("Your friend") if self._friend else sentence("Who is playing?"),
            Paragraph(
                sentence("Each player has their own ratings, puzzles and lessons."), quiet=True
            ),
            Space(),
            map(self._row, seats),
            Space(),
            Button("add", sentence("Add a player"), add, Action.NEW),
            widest=480,
        )

    @property
    def _chosen(self) -> Seat:
        return self.context.friend if self._friend else self.context.player

    def _row(self, seat: Seat) -> Element:
        context, key = self.context, seat.player
        choose, chosen = partial(self._choose, key), seat == self._chosen
        button = partial(Button, f"player-{key}", primary=chosen, sprite="icons/tick" * chosen)
        if key == GUEST:
            return button(person_name(seat), choose)
        name = player_label(context.records.profiles, key, context.player.player)
        label = sentence("Rename") if seat.name else sentence("Add name")
        accept = partial(context.records.profiles.rename, key)
        ask = partial(ask_for_text, context, Prompt(sentence("Your name"), accept, seat.name))
        remove = partial(self._ask_to_delete, key, name)
        return Row(
            button(name, choose),
            Button(f"rename-{key}", label, ask).sized(104),
            Button(f"delete-{key}", sentence("Delete"), remove, icon="delete").sized(TOUCH),
            gap=4,
        )

    def _ask_to_delete(self, player: str, name: str) -> None:
        def delete() -> None:
            context.records.delete_player(player)
            self.focus = f"player-{self._chosen.player}"

        context = self.context
        loss = sentence(
            "{name}: all of this player's games, ratings, puzzles and lessons are deleted. Other "
            "players keep the games that they played together.",
            name=name,
        )
        question, agree = sentence("Delete this player?"), sentence("Delete")
        context.open(ConfirmDialog(context, question, loss, agree, delete))

    def _select(self, player: str) -> None:
        if not self._friend and player == self.context.friend.player:
            self.context.change_settings(friend=self.context.player.player)  # They change places.
        self.context.change_settings(**{"friend" if self._friend else "player": player})
        self.focus = f"player-{player}"

    def _add(self, name: str) -> None:
        self._select(self.context.records.profiles.add(name))

    def _choose(self, player: str) -> None:
        self._select(player)
        self.context.play_sound("click")
        self.context.back()
