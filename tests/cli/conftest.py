import json

import pytest

from game.cli.main import main


class CommandLine:
    """Runs the program in this process. Arguments are one string, or a list if they hold spaces."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, arguments):
        status = main(arguments.split() if isinstance(arguments, str) else arguments)
        return status, *self._capsys.readouterr()

    def text(self, arguments):
        status, out, err = self.run(arguments)
        assert (status, err) == (0, "")
        return out

    def json(self, arguments):
        return json.loads(self.text(f"{arguments} --json"))

    def refusal(self, arguments):
        """The one line that bad input gets."""
        status, out, err = self.run(arguments)
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        return err


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
