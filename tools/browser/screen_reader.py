"""Uses the game as a screen reader does: through Chromium's accessibility tree, and no more."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from tools.browser.chromium import Tab
from tools.browser.tab import PATIENCE_SECONDS

_Found = TypeVar("_Found")
Node = dict[str, Any]


class ScreenReader:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def nodes(self) -> dict[str, Node]:
        found = self.tab.devtools.send("Accessibility.getFullAXTree")["nodes"]
        return {node["nodeId"]: node for node in found}

    def names(self, role: str) -> list[str]:
        return [_name(node) for node in self.nodes().values() if _role(node) == role]

    def focused(self) -> str:
        """The name of what has the focus. The page itself has it when nothing in it does."""
        return [_name(node) for node in self.nodes().values() if _state(node, "focused")][-1]

    def heard(self) -> list[str]:
        """What the live region holds, oldest first."""
        nodes = self.nodes()
        (log,) = (node for node in nodes.values() if _state(node, "live") == "polite")
        return [_name(nodes[text]) for line in log["childIds"] for text in nodes[line]["childIds"]]

    def until(self, look: Callable[[], _Found]) -> _Found:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := look()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting, having heard {self.heard()}")
            self.tab.pause(0.1)
        return found

    def hear(self, start: str) -> str:
        """The latest announcement that starts so, once there is one."""
        return self.until(lambda: [text for text in self.heard() if text.startswith(start)])[-1]

    def press(self, role: str, start: str) -> None:
        self._call("click", role, start)

    def focus(self, role: str, start: str) -> None:
        self._call("focus", role, start)

    def _call(self, method: str, role: str, start: str) -> None:
        def matching() -> list[Node]:
            usable = (node for node in self.nodes().values() if not _state(node, "disabled"))
            return [
                node for node in usable if _role(node) == role and _name(node).startswith(start)
            ]

        send, node = self.tab.devtools.send, self.until(matching)[0]
        element = send("DOM.resolveNode", {"backendNodeId": node["backendDOMNodeId"]})["object"]
        call = f"function () {{ this.{method}(); }}"
        send(
            "Runtime.callFunctionOn", {"objectId": element["objectId"], "functionDeclaration": call}
        )
        self.tab.next_frames()


def _role(node: Node) -> str:
    return "" if node["ignored"] else str(node["role"]["value"])


def _name(node: Node) -> str:
    return str(node.get("name", {}).get("value", ""))


def _state(node: Node, name: str) -> object:
    states = (each for each in node.get("properties", ()) if each["name"] == name)
    return next((each["value"].get("value") for each in states), None)
