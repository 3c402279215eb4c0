"""`tictactoe play`: a game in plain lines, which any screen reader can follow."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from io import TextIOWrapper
from random import Random
from time import monotonic
from unicodedata import combining, normalize

from game.cli.options import given_board, given_seats
from game.cli.output import UsageError, board_fields, draw, report, warn, write_output
from game.coach import (
    describe_board,
    describe_last,
    describe_layer,
    describe_move,
    describe_threats,
    describe_turn,
    hint,
)
from game.match import (
    MatchRunner,
    describe_cost_of_help,
    describe_resignation,
    describe_result,
    is_you,
    seat_name,
    seat_named,
    seated_game,
)
from game.records import (
    Game,
    Records,
    level_title,
    load_settings,
    open_records,
)
from game.rules import NAME_IN_TEXT, Board, MoveError, Player, cell_name
from game.seats import Seat
from game.storage import DataFolder, data_path
from game.words import PhraseInContext, sentence, set_language, system_languages

LONGEST_LINE = 200
_SPACED_NAME = re.compile(r"([a-z]) ?([0-9])(?:[ .,]+([0-9]))?")


class Keyword(Enum):
    """A command that a player can type."""

    # Translators: each is one word to type, in lower case. The English one works too.
    BOARD = PhraseInContext("command", "board")
    LAYER = PhraseInContext("command", "layer")
    THREATS = PhraseInContext("command", "threats")
    LAST = PhraseInContext("command", "last")
    HINT = PhraseInContext("command", "hint")
    UNDO = PhraseInContext("command", "undo")
    REDO = PhraseInContext("command", "redo")
    RESIGN = PhraseInContext("command", "resign")
    NEW = PhraseInContext("command", "new")
    HELP = PhraseInContext("command", "help")
    QUIT = PhraseInContext("command", "quit")

    def __str__(self) -> str:
        return str(self.value)


_OTHER_WORDS = {"?": Keyword.HELP, "exit": Keyword.QUIT, "q": Keyword.QUIT}


def tidy(line: str) -> str:
    """Put a line in lower case with single spaces, and a name such as "B 2 3" as b2.3."""
    text = " ".join(normalize("NFKC", line).casefold().split())
    if name := _SPACED_NAME.fullmatch(text):
        return f"{name[1]}{name[2]}.{name[3]}" if name[3] else name[1] + name[2]
    return text


def _unaccented(text: str) -> str:
    return "".join(letter for letter in normalize("NFD", text) if not combining(letter))


def read_command(text: str) -> tuple[Keyword | None, str]:
    """The command in a tidy line, and the number after it if it takes one."""
    words = {_unaccented(tidy(str(each))): each for each in Keyword}
    words |= {each.value.english: each for each in Keyword}
    text = _unaccented(text)  # People type "etage" for "étage".
    numbered = re.fullmatch(r"(\D+?) ?([0-9]+)", text)
    if numbered and words.get(numbered[1]) is Keyword.LAYER:
        return Keyword.LAYER, numbered[2]
    return (_OTHER_WORDS | words).get(text), ""


def _by_peg(board: Board, text: str, with_heights: bool = True) -> str:
    """Where beads fall, put the pegs that a player types in place of the cells' names in a text."""
    if not board.has_floor:
        return text
    places = {}
    for cell in range(board.cell_count):
        peg, height = board.move_name(cell), board.layer_number(board.place_of(cell).layer)
        in_full = sentence("{peg} (height {height})", peg=peg, height=height)
        places[cell_name(board, cell)] = in_full if with_heights else peg
    return NAME_IN_TEXT.sub(lambda name: places.get(name[0], name[0]), text)


def _help_lines(board: Board) -> list[str]:
    first, last = board.move_name(0), board.move_name(board.cell_count - 1)
    layer = sentence("{word} 2: what is on layer 2. Layer 1 is the top.", word=Keyword.LAYER)
    if board.has_floor:
        layer = sentence("{word} 2: what is at height 2. Height 1 is lowest.", word=Keyword.LAYER)
    return [
        board.summary(),
        board.how_to_type(),
        sentence("Cells run from {first}, at the top left, to {last}.", first=first, last=last),
        sentence("{word}: where all the marks are.", word=Keyword.BOARD),
        *([layer] if board.is_cube else []),
        sentence("{word}: where one more mark would complete a line.", word=Keyword.THREATS),
        sentence("{word}: the last move.", word=Keyword.LAST),
        sentence("{word}: a good move, and why. The game becomes practice.", word=Keyword.HINT),
        sentence("{word}: take back a move. The game becomes practice.", word=Keyword.UNDO),
        sentence("{word}: play it again.", word=Keyword.REDO),
        sentence("{word}: give the game up.", word=Keyword.RESIGN),
        sentence("{word}: start another game.", word=Keyword.NEW),
        sentence("{word}: leave.", word=Keyword.QUIT),
    ]


def _describe_players(game: Game) -> str:
    pairing, board = game.pairing, game.board
    seats = [
        sentence("You play {side}.", side=side)
        if is_you(pairing, side)
        else sentence("{name} plays {side}.", name=seat_name(pairing, side, board), side=side)
        for side in Player
    ]
    return " ".join([f"{board.title()}.", *seats])


def _describe_state(runner: MatchRunner) -> str:
    """Whose turn it is, or the result and what follows from it."""
    game = runner.game
    position, pairing = game.position, game.pairing
    lines = [describe_resignation(game) or describe_turn(position, pairing)]
    if game.is_over:
        lines += [describe_result(pairing, game.winner, position.board), _news(runner, game)]
        lines += [] if pairing.is_watched else [_what_next(game)]
    elif runner.is_ticking and runner.clock:
        x, o = (int(runner.clock.left(side, len(game.moves))) for side in Player)
        lines += [sentence("The clock is running. Seconds left: X {x}, O {o}.", x=x, o=o)]
    elif position.is_dead:
        lines += [sentence("Nobody can win now. Type {new} to call it a draw.", new=Keyword.NEW)]
    return "\n".join(filter(None, lines))


def _news(runner: MatchRunner, game: Game) -> str:
    """What a game did for the player: a crown, and their rating."""
    level = runner.crown_won_by(game)
    crown = level and sentence(
        "You win the crown of {level}!", level=level_title(level, game.board)
    )
    return " ".join(filter(None, (crown, runner.news_of(game))))


def _now_practice(game: Game) -> str:
    if game.attempt:
        return sentence("Playing on is practice. Your rating keeps this game's first ending.")
    return sentence("This game is now practice, and is not rated.")


def _what_next(game: Game) -> str:
    if game.series:  # Its endings cannot be undone.
        return sentence(
            "The game is over. Type {new} or {quit}.", new=Keyword.NEW, quit=Keyword.QUIT
        )
    return sentence(
        "The game is over. Type {new}, {undo} or {quit}.",
        new=Keyword.NEW,
        undo=Keyword.UNDO,
        quit=Keyword.QUIT,
    )


class TerminalGame:
    """A match as a conversation: a line is typed, and whole sentences answer it."""

    def __init__(
        self,
        runner: MatchRunner,
        folder: DataFolder,
        say: Callable[[str], None],
        refuse: Callable[[str], None],
        draws: bool,
    ) -> None:
        self._runner, self._folder, self._draws = runner, folder, draws
        self._write, self._refuse = say, refuse
        self._warned: Keyword | None = None
        """The help whose cost the player has just been told."""

    @property
    def _game(self) -> Game:
        return self._runner.game

    def run(self, lines: Iterable[str]) -> None:
        """Play until the player quits or the lines end. Two AIs play one game, and read none."""
        try:
            self._introduce()
            for line in () if self._game.pairing.is_watched else self._timed(lines):
                if len(line) > LONGEST_LINE:
                    self._refuse(sentence("A line has at most {n} characters.", n=LONGEST_LINE))
                elif read_command(text := tidy(line))[0] is Keyword.QUIT:
                    break
                elif text:
                    self._answer(text)
        except KeyboardInterrupt:
            self._say("")  # The terminal has echoed ^C.
            raise
        finally:
            self._say_how_to_resume()

    def _timed(self, lines: Iterable[str]) -> Iterator[str]:
        """The lines, with the wait for each charged to a running clock."""
        asked_at = monotonic()
        for line in lines:
            if self._runner.is_ticking:
                self._runner.tick(monotonic() - asked_at)
                if self._game.is_over:
                    self._say(_describe_state(self._runner))
            yield line
            asked_at = monotonic()

    def _introduce(self) -> None:
        game, board = self._game, self._game.board
        self._say(_describe_players(self._game))
        if game.moves:
            self._say_position()
        else:
            self._say(board.summary())
        if game.pairing.has_bot:
            self._say(sentence("A bot is code that you chose to run. Its games are not kept."))
        if not game.pairing.is_watched:
            self._say(board.how_to_type())
            self._say(sentence("Type {help} for the commands.", help=Keyword.HELP))
        self._play_ais_and_report()

    def _answer(self, text: str) -> None:
        command, number = read_command(text)
        before, warned, self._warned = self._game, self._warned, None
        if why := self._refusal(command, text):
            self._refuse(why)
        elif (
            command in (Keyword.HINT, Keyword.UNDO) and before.is_at_stake and warned is not command
        ):
            self._warned = command
            again = sentence("Type {command} again to go ahead.", command=command)
            self._refuse(f"{describe_cost_of_help(before)} {again}")
        elif command:
            self._obey(command, number)
        else:
            self._move(text)
        if before.rated and self._game.helped and self._game.id == before.id:
            self._say(_now_practice(self._game))

    def _refusal(self, command: Keyword | None, text: str) -> str:
        """Why a line cannot be acted on now, if it cannot. With no command, it is a move."""
        game = self._game
        match command:
            case None if not any(map(str.isdigit, text)):
                return sentence(
                    "{text!r:.30} is not a move or a command. Type {help} for the commands.",
                    text=text,
                    help=Keyword.HELP,
                )
            case None | Keyword.HINT | Keyword.RESIGN if game.is_over:
                return _what_next(game)
            case Keyword.RESIGN if not game.has_own_move:
                return sentence("There is nothing to give up before your first move.")
            case Keyword.UNDO if not self._runner.can_undo:
                return sentence("There is no move to undo.")
            case Keyword.REDO if not self._runner.can_redo:
                return sentence("There is no move to redo.")
            case Keyword.NEW if game.series and not (game.is_over or game.position.is_dead):
                return sentence("This game is part of a series. Finish it, or resign.")
        return ""

    def _obey(self, command: Keyword, number: str) -> None:
        position = self._game.position
        match command:
            case Keyword.BOARD:
                self._draw()
                self._say_layers(*describe_board(position))
                self._say(_describe_state(self._runner))
            case Keyword.LAYER:
                self._say_layer(number)
            case Keyword.THREATS:
                self._say(describe_threats(position))
            case Keyword.LAST:
                self._say(describe_last(position, self._game.last_move))
            case Keyword.HELP:
                self._say("\n".join(_help_lines(position.board)))
            case Keyword.HINT:
                self._hint()
            case Keyword.UNDO:
                self._undo()
            case Keyword.REDO:
                self._redo()
            case Keyword.RESIGN:
                self._runner.resign()
                self._say(_describe_state(self._runner))
            case Keyword.NEW:
                self._new()

    def _move(self, text: str) -> None:
        try:
            self._play(text)
        except MoveError as error:
            self._refuse(sentence("Not played: {reason}.", reason=error))
        else:
            self._play_ais_and_report()

    def _play(self, move: int | str) -> None:
        self._runner.play(move)
        self._say(describe_move(self._game.position, self._game.moves[-1]))

    def _play_ais_and_report(self) -> None:
        """Let the AIs move until it is a person's turn, or the end."""
        while request := self._runner.move_request():
            answer, _ = request.turn()
            if isinstance(answer, str):
                self._runner.forfeit(answer)
                self._refuse(answer)
            else:
                self._play(answer)
        self._draw()
        self._say(_describe_state(self._runner))

    def _hint(self) -> None:
        self._runner.take_hint()
        found = hint(self._game.position)
        self._draw(found.move)
        self._say(sentence("Hint: {reason}", reason=found.reason))

    def _undo(self) -> None:
        before = self._game
        self._runner.undo()
        if self._game.id == before.id:
            undone = before.moves[len(self._game.moves) :]
            cells = ", ".join(cell_name(before.board, cell) for cell in reversed(undone))
            taken_back = sentence("Taken back: {cells}.", cells=cells)
            self._say(taken_back if undone else sentence("The game goes on."))
        else:
            self._say(sentence("Back to the game that you left."))
            self._say_position()
        self._play_ais_and_report()

    def _redo(self) -> None:
        position = self._game.position
        self._runner.redo()
        for cell in self._game.moves[position.move_count :]:
            position = position.play(cell)
            self._say(describe_move(position, cell))
        self._play_ais_and_report()

    def _new(self) -> None:
        left, was_dead = self._game, self._game.position.is_dead
        self._runner.next_game()
        if was_dead and (news := _news(self._runner, left)):
            self._say(news)
        elif left.has_begun and not (left.is_over or was_dead):
            self._say(sentence("Type {undo} for the game that you left.", undo=Keyword.UNDO))
        self._say(sentence("A new game."))
        self._say(_describe_players(self._game))
        self._play_ais_and_report()

    def _say(self, text: str) -> None:
        self._write(_by_peg(self._game.board, text))

    def _say_layers(self, *layers: str) -> None:
        """Each of these sentences begins with its height."""
        self._write(_by_peg(self._game.board, "\n".join(layers), with_heights=False))

    def _say_how_to_resume(self) -> None:
        game = self._game
        if game.order and not (game.is_over or game.is_blank) and self._folder.is_saving:
            command = "tictactoe play --continue"
            self._say(sentence("The game is saved. To go on, run: {command}", command=command))

    def _draw(self, marked: int | None = None) -> None:
        if self._draws:
            self._say(f"\n{draw(self._game.position, marked)}\n")

    def _say_position(self) -> None:
        if not self._draws:
            self._say_layers(*describe_board(self._game.position))
        self._say(describe_last(self._game.position, self._game.last_move))

    def _say_layer(self, number: str) -> None:
        board = self._game.board
        layers = {str(board.layer_number(layer)): layer for layer in range(board.layers)}
        if number in layers:
            self._say_layers(describe_layer(self._game.position, layers[number]))
        else:
            self._refuse(
                sentence(
                    "Type {layer} and a number from 1 to {last}.",
                    layer=Keyword.LAYER,
                    last=board.layers,
                )
            )


def play(options: Namespace) -> None:
    runner = _open_match(options, folder := DataFolder(data_path(), warn))
    say, refuse = (_say_aside, warn) if options.json else (_say, _say)
    try:
        TerminalGame(runner, folder, say, refuse, draws=not options.sentences).run(_typed_lines())
    finally:  # Ctrl-C too gets its answer.
        if options.json:
            game = runner.game
            fields = {
                **board_fields(game.board),
                "x": game.pairing.x.kind,
                "o": game.pairing.o.kind,
                "moves": [cell_name(game.board, cell) for cell in game.moves],
                "is_over": game.is_over,
                "winner": game.winner,
                "scores": game.position.scores,
                "rated": game.rated,
            }
            report(True, fields, "")


def _say(text: str) -> None:
    write_output(f"{text}\n")


def _say_aside(text: str) -> None:
    """Show the game as progress is shown, since standard output is kept for the JSON."""
    if sys.stderr and sys.stderr.isatty():
        print(text, file=sys.stderr)


def _open_match(options: Namespace, folder: DataFolder) -> MatchRunner:
    """The match that the options ask for, with the same people and language as in the window."""
    settings = load_settings(folder)
    if not options.json:
        set_language(options.language or "", settings.language, *system_languages())
    records = open_records(folder)
    player = records.profiles[settings.player].seat
    if options.resume:
        return MatchRunner(_unfinished(records, player, options), records, options.rated)
    board, x, o = given_seats(options)
    friend = records.profiles.friend_of(player.player, settings.friend)
    game = seated_game(board, seat_named(x), seat_named(o), player, friend, Random(options.seed))
    return MatchRunner(game) if game.pairing.has_bot else MatchRunner(game, records, options.rated)


def _unfinished(records: Records, player: Seat, options: Namespace) -> Game:
    board, kinds = given_board(options), {options.x, options.o} - {None}
    for game in records.unfinished(player.player):
        # A rematch swaps the sides, so either order fits.
        fits = board in (None, game.board) and kinds <= {seat.kind for seat in game.pairing.seats}
        if fits and not game.is_by_message:
            return game
    if board or kinds:
        raise UsageError(sentence("you have no unfinished game with that board and those players"))
    raise UsageError(sentence("you have no unfinished game to continue"))


def _typed_lines() -> Iterator[str]:
    """Read standard input. Of a line that is too long, only enough is kept to show that."""
    stream = sys.stdin
    try:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        while stream and (line := stream.readline(LONGEST_LINE + 1)):
            yield line.removesuffix("\n")
            while len(line) > LONGEST_LINE and not line.endswith("\n"):
                line = stream.readline(LONGEST_LINE + 1)
    except OSError as error:
        why = sentence("standard input cannot be read: {why}", why=error.strerror)
        raise UsageError(why) from error
