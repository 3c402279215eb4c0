import pygame

from tests.support.playing import playing


def test_aalines_never_gets_the_two_points_that_pygame_ce_reads_past(home, monkeypatch):
    lengths = []
    monkeypatch.setattr(pygame.draw, "aalines", lambda *call: lengths.append(len(call[-1])))
    playing(home, "4x4x4").resize((1, 1))
    assert min(lengths) > 2
