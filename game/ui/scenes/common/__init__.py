"""Dialogs, and the parts that several screens share."""

from game.ui.scenes.common.dialogs import (
    ConfirmDialog,
    Dialog,
    ErrorDialog,
    Prompt,
    TextEntryScene,
    TextField,
    ask_for_text,
)
from game.ui.scenes.common.empty import empty_page, play_a_game
from game.ui.scenes.common.end_animation import Confetti, EndAnimation, Ending
from game.ui.scenes.common.move_list import ListedMove, MoveList
from game.ui.scenes.common.panel import (
    SIDEWAYS,
    BigWords,
    LinkedStatus,
    speed_button,
)
from game.ui.scenes.common.sharing import (
    CodeScene,
    CodeText,
    FilesScene,
    ask_for_file,
    ask_for_paste,
    choose_file,
    copy_and_notify,
    copy_game,
    copy_text,
    describe_subject,
    export_file,
    export_game,
    export_text,
    share_game,
    share_puzzle,
)

__all__ = [
    "SIDEWAYS",
    "BigWords",
    "CodeScene",
    "CodeText",
    "Confetti",
    "ConfirmDialog",
    "Dialog",
    "EndAnimation",
    "Ending",
    "ErrorDialog",
    "FilesScene",
    "LinkedStatus",
    "ListedMove",
    "MoveList",
    "Prompt",
    "TextEntryScene",
    "TextField",
    "ask_for_file",
    "ask_for_paste",
    "ask_for_text",
    "choose_file",
    "copy_and_notify",
    "copy_game",
    "copy_text",
    "describe_subject",
    "empty_page",
    "export_file",
    "export_game",
    "export_text",
    "play_a_game",
    "share_game",
    "share_puzzle",
    "speed_button",
]
