"""OLA, an sACN receiver that we did not write, in a network namespace that reaches nothing."""

import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TextIO

from bootstrap.environment import CHECKOUT

_PATIENCE = 20
_USER = "nobody"  # olad will not run as root.
# These would broadcast, or open devices.
_OTHER_PLUGINS = (
    "artnet dummy espnet ftdidmx gpio karate kinet milinst nanoleaf opendmx openpixelcontrol osc "
    "pathport renard sandnet shownet spi spidmx stageprofi uartdmx usbdmx usbserial"
)
# OLA wants an interface other than loopback. Both ends of this one are inside.
_SET_UP = """ip link set lo up; ip link add near type veth peer name far
ip address add 192.0.2.1/24 dev near; ip link set near up; ip link set far up; echo; exec cat"""


def is_installed() -> bool:
    return bool(shutil.which("olad"))


def can_make_namespace() -> bool:
    tools = sys.platform == "linux" and all(map(shutil.which, ("unshare", "nsenter", "ip")))
    return tools and not subprocess.run(["unshare", "-n", "true"], capture_output=True).returncode


class Frame(NamedTuple):
    at: float
    """When it left OLA, by `time.monotonic`."""
    universe: int
    channels: list[int]


class Namespace:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._enter = stack, list[str]()
        holder = self.start("unshare", "-n", "sh", "-ec", _SET_UP, stdin=subprocess.PIPE)
        if not (holder.stdout and holder.stdout.readline()):
            raise RuntimeError("a network namespace could not be set up")
        self._enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]

    def start(self, *command: str | Path, **options: Any) -> "subprocess.Popen[str]":
        """A program inside, which ends with the namespace."""
        options.setdefault("stdout", subprocess.PIPE)
        process = subprocess.Popen([*self._enter, *command], text=True, cwd=CHECKOUT, **options)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


class Ola(Namespace):
    """Receives at 127.0.0.1, inside."""

    def __init__(self, stack: ExitStack, universes: Sequence[int]) -> None:
        super().__init__(stack)
        self._frames: SimpleQueue[Frame] = SimpleQueue()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for plugin in _OTHER_PLUGINS.split():
            (folder / f"ola-{plugin}.conf").write_text("enabled = false\n")
        for path in (folder, *folder.iterdir()):
            shutil.chown(path, _USER)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        as_user = "setpriv", f"--reuid={_USER}", "--regid=nogroup", "--clear-groups"
        self.start(
            *as_user, "olad", "-c", folder, "--no-http", "--no-register-with-dns-sd", **quiet
        )
        # OLA's tools start a daemon of their own, with every plugin, if they find none.
        self._wait_for(":9010", "ss", "-ltn")
        self._wait_for("E1.31", "ola_dev_info")
        for port, universe in enumerate(universes):
            self.start("ola_patch", *f"-d 1 -p {port} -i -u {universe}".split()).wait()
        self.start("mkfifo", recording := folder / "recording").wait()
        self.start("ola_recorder", "-r", recording, "-u", ",".join(map(str, universes)), **quiet)
        threading.Thread(target=self._read, args=(recording.open(),), daemon=True).start()

    def until(self, is_wanted: Callable[[Frame], object]) -> Frame:
        """The next frame that is wanted. Those before it are dropped."""
        deadline = time.monotonic() + _PATIENCE
        while not is_wanted(frame := self._frames.get(timeout=_PATIENCE)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the last frame was {frame}")
        return frame

    def _wait_for(self, words: str, *command: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while words not in self.start(*command).communicate()[0]:
            if time.monotonic() > deadline:
                raise TimeoutError("olad did not start")
            time.sleep(0.05)

    def _read(self, recording: TextIO) -> None:
        with recording:
            for line in recording:
                universe, _, values = line.partition(" ")
                if universe.isdigit() and values.strip():
                    channels = list(map(int, values.split(",")))
                    self._frames.put(Frame(time.monotonic(), int(universe), channels))


@contextmanager
def running_ola(*universes: int) -> Iterator[Ola]:
    with ExitStack() as stack:
        yield Ola(stack, universes)
