"""Follows a driver's app as a browser's page would, and keeps what a screen reader is told."""

import json
from collections.abc import Iterator

import pygame

from game.ui.app.accessibility import AccessNode, PageMirror
from game.ui.toolkit import GIVEN, Reach
from tools.harness.driver import Driver


class Listener:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.trees: list[str] = []
        self._heard: list[str] = []
        self._mirror = PageMirror(driver.context, self)
        self._mirror.follow(True, False, 1)

    def show(self, tree: str) -> None:
        self.trees.append(tree)

    def announce(self, text: str) -> None:
        self._heard.append(text)

    def nodes(self, role: str) -> list[AccessNode]:
        nodes = _flattened(json.loads(self.trees[-1])["nodes"])
        return [node for node in nodes if node["role"] == role]

    def press(self, role: str, name: str) -> list[str]:
        """Activate the first node whose name starts so. Returns what is then announced."""
        control = next(n["control"] for n in self.nodes(role) if n["name"].startswith(name))
        self.driver.step(
            pygame.event.Event(GIVEN, input=Reach(control["widget"], control["part"], presses=True))
        )
        return self._after_a_deed()

    def key(self, name: str, modifiers: int = 0) -> list[str]:
        self.driver.press(name, modifiers=modifiers)
        return self._after_a_deed()

    def wait(self, seconds: float) -> list[str]:
        for _ in range(round(seconds * 10)):
            self._mirror.follow(self.driver.step(seconds=0.1), False, 1)
        heard, self._heard = self._heard, []
        return heard

    def _after_a_deed(self) -> list[str]:
        self._heard = []
        self._mirror.follow(True, True, 1)
        return self.wait(0)


def _flattened(nodes: list[AccessNode]) -> Iterator[AccessNode]:
    for node in nodes:
        yield node
        yield from _flattened(node["parts"])
