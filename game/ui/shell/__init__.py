"""What every scene stands on: the context, the base class and the frames."""

from game.ui.shell.frame import (
    PAGE_HEADER,
    BoardPage,
    Page,
    is_roomy,
    is_tall,
    page_width,
    tool_buttons,
)
from game.ui.shell.notices import NoticeBanner
from game.ui.shell.scene import AnalysisRequest, Context, ReviewRequest, Scene

__all__ = [
    "PAGE_HEADER",
    "AnalysisRequest",
    "BoardPage",
    "Context",
    "NoticeBanner",
    "Page",
    "ReviewRequest",
    "Scene",
    "is_roomy",
    "is_tall",
    "page_width",
    "tool_buttons",
]
