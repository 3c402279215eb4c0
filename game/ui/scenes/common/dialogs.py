"""The screens that ask one thing: a choice among commands, or a line of text."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.records import LONGEST_NAME
from game.ui.shell import Context, Page, Scene, is_roomy, page_width
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    STRONG,
    TOUCH,
    Action,
    Box,
    Button,
    Canvas,
    Centred,
    Column,
    Command,
    Description,
    Element,
    GridLayout,
    Input,
    Paragraph,
    PastedText,
    PicturedButton,
    Row,
    Space,
    Sprite,
    TypedText,
    Widget,
    WidgetState,
)
from game.words import in_context, sentence


class Dialog(Scene):
    """A page that runs the chosen command and then closes, even if that opened another scene.

    The first command has the focus, so it should be the safe one. Commands stand in a row, or in
    a list if they have icons. A `headline` is written in bold above the paragraphs.
    """

    widest = 560

    def __init__(
        self,
        context: Context,
        title: str,
        paragraphs: Sequence[str],
        choices: Sequence[Command],
        headline: str = "",
    ) -> None:
        super().__init__(context)
        self.title, self.headline, self.paragraphs = title, headline, paragraphs
        self._choices, self.focus = choices, choices[0].key

    def layout(self) -> Element:
        text = (
            Paragraph(self.headline, STRONG) if self.headline else None,
            [Column(Paragraph(each), Space()) for each in self.paragraphs],
        )
        if any(choice.icon for choice in self._choices):
            columns = 2 if page_width(self.context) >= 600 else 1
            entries = GridLayout(map(self._list_entry, self._choices), columns=columns)
            return Page(self.context, self.title, text, entries, widest=760)
        buttons = Row(map(self._button, self._choices))
        return Page(self.context, self.title, text, buttons, widest=self.widest)

    def _button(self, choice: Command) -> Button:
        choose, first = partial(self._choose, choice), choice is self._choices[0]
        return Button(
            choice.key, choice.label, choose, choice.shortcut, enabled=choice.enabled, primary=first
        )

    def _list_entry(self, choice: Command) -> Button:
        return PicturedButton(
            choice.key,
            choice.label,
            partial(self._choose, choice),
            choice.shortcut,
            sprite=f"icons/{choice.icon}",
            caption=choice.caption,
        ).sized(height=TOUCH + GAP + GAP / 2)

    def _choose(self, choice: Command) -> None:
        choice.on_press()
        self.context.close(self)


class ConfirmDialog(Dialog):
    """The question before something is lost for good. The button named `agree` calls `act`.

    Enter alone takes the safe answer. That keeps things as they are, unless `decline` gives its
    label and what it does.
    """

    widest = 440

    def __init__(
        self,
        context: Context,
        question: str,
        loss: str,
        agree: str,
        act: Callable[[], object],
        decline: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        safe = Command("keep", *(decline or (sentence("Keep it"), lambda: None)))
        super().__init__(context, question, [loss], [safe, Command("agree", agree, act)])

    def layout(self) -> Element:
        """It stands a quarter of the way down the window."""
        return Column(Space().sized(grow=1), super().layout().sized(grow=3), gap=0)


class ErrorDialog(Dialog):
    """What the player sees after an unexpected error."""

    widest = 720

    def __init__(self, context: Context, paragraphs: Sequence[str]) -> None:
        choices = [Command("menu", sentence("Home"), lambda: None)]
        if context.host.can_quit:
            leave = partial(context.requests.append, Action.QUIT)
            choices.append(Command("quit", sentence("Quit"), leave))
        super().__init__(context, sentence("An error"), paragraphs, choices)


@dataclass(frozen=True)
class Prompt:
    """A request for one line of text."""

    title: str
    accept: Callable[[str], object]
    """Takes the text, or refuses it with a ValueError whose message is for the player."""
    text: str = ""
    """What the field holds at first."""
    advice: str = ""
    verb: str = ""
    """The label of the button that submits. Without these two, it asks for a name to save."""
    longest: int = LONGEST_NAME
    skip: Callable[[], object] | None = None
    """Goes on without an answer, if that is allowed."""

    def submit(self, text: str) -> str:
        """Pass the text to `accept`. Returns why it was refused, or nothing."""
        try:
            self.accept(text)
        except ValueError as error:
            return str(error)
        return ""


def ask_for_text(context: Context, prompt: Prompt) -> None:
    """Ask until a text that the font can show is accepted, or the player gives up.

    It asks in the platform's own box, which brings up a phone's keyboard, if there is one.
    """

    def accept(text: str) -> None:
        letters = "".join(unicodedata.normalize("NFC", text).split())
        if missing := context.canvas.missing_from_font(letters):
            raise ValueError(
                sentence(
                    "The game cannot show {count} of these characters."
                    " It has Latin, Greek and Cyrillic.",
                    count=missing,
                )
            )
        prompt.accept(text)
        context.close(scene)

    def receive(typed: str | None) -> None:
        if typed == "" and prompt.skip:
            prompt.skip()
        elif typed is not None and (problem := checked.submit(typed)):
            ask(typed, problem)
        context.needs_drawing = True

    def ask(text: str, advice: str) -> None:
        if context.host.ask_text:
            skip = sentence("Skip") if prompt.skip else ""
            context.host.ask_text(prompt.title, text, advice, skip, receive)
        else:
            context.open(scene)

    checked = replace(prompt, accept=accept)
    scene = TextEntryScene(context, checked)
    ask(prompt.text, prompt.advice)


class TextEntryScene(Scene):
    """A field, advice or the last refusal, and a button. It stays until `accept` closes it."""

    takes_text = True
    submit_key = "save"
    offers_paste = False
    """Whether it has Paste and Clear, for a text that is too long to type."""

    def __init__(self, context: Context, prompt: Prompt) -> None:
        super().__init__(context)
        self._prompt, self.focus = prompt, self.submit_key
        self.text, self.problem = prompt.text, ""

    def handle(self, input_: Input) -> None:
        if isinstance(input_, TypedText | PastedText):
            self.edit(self.text + "".join(input_.text.strip("\r\n").splitlines()[:1]))
            self.focus = self.submit_key
        elif input_ is Action.UNDO:
            self.edit(self.text[:-1])
        else:
            super().handle(input_)

    def layout(self) -> Element:
        context, prompt = self.context, self._prompt
        # Only the platform's own box brings up a phone's keyboard.
        keyboard = Button("type", in_context("on a keyboard", "Type"), self._ask).sized(72)
        editing = (
            Button("paste", sentence("Paste"), partial(context.requests.append, Action.PASTE)),
            Button("clear", sentence("Clear"), partial(self.edit, ""), enabled=bool(self.text)),
        )
        buttons = Row(
            editing if self.offers_paste else None,
            Button("skip", sentence("Skip"), partial(self._skip, prompt.skip))
            if prompt.skip
            else None,
            Button(
                self.submit_key,
                prompt.verb or sentence("Save"),
                self.send,
                primary=True,
                sprite="icons/tick",
            ),
        )
        remark = self.problem or prompt.advice or sentence("Type a name.")
        person = Sprite("icons/person", context.canvas.theme.accent).sized(160, 160)
        portrait = Centred(person).sized(height=240)
        return Page(
            context,
            prompt.title,
            portrait if is_roomy(context.canvas.area) and not prompt.verb else None,
            Row(TextField(self.text).sized(height=56), keyboard if context.host.ask_text else None),
            buttons,
            Space(),
            Paragraph(remark, quiet=not self.problem),
            widest=560,
        )

    def edit(self, text: str) -> None:
        self.text = "".join(filter(str.isprintable, text[: self._prompt.longest]))
        self.problem = ""

    def send(self) -> None:
        self.problem = self._prompt.submit(self.text)

    def _skip(self, go_on: Callable[[], object]) -> None:
        self.context.back()
        go_on()

    def _ask(self) -> None:
        ask_for_text(self.context, replace(self._prompt, text=self.text))


@dataclass
class TextField(Widget):
    """One line of text, typed at its end. Its scene takes the keys, wherever the focus is."""

    text: str

    def describe(self) -> Description:
        return Description("note", sentence("Typed: {text}", text=self.text))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        canvas.rounded(self.box, canvas.theme.panel, canvas.theme.accent, thickness=2)
        inner, text = self.box.inset(MARGIN, 12), self.text
        while canvas.text_width(text, HEADING) > inner.width:
            text = text[1:]
        canvas.text(text, inner, HEADING)
        end = inner.x + canvas.text_width(text, HEADING) + 2
        canvas.fill(Box(end, inner.y, 2, inner.height), canvas.theme.accent)
