import subprocess
import sys

from bootstrap.environment import CHECKOUT
from tools.executable_contents import UNUSED_MODULES, needed_libraries, without_docstrings


def test_one_copy_of_each_needed_library_is_kept():
    kept = [
        "SDL2.dll",
        "pygame\\SDL2_ttf.dll",
        "pygame_ce.libs/libjpeg-93d0ffe5.so.62.4.0",  # On Linux, SDL_image does not load without.
        "libcrypto-3.dll",  # Windows has no OpenSSL of its own.
        "pygame/math.so",
        "math.so",
    ]
    dropped = ["pygame\\SDL2.dll", "libjpeg-62.dll", "pygame\\libxmp.dll", "libX11.so.6"]
    dropped += ["libcrypto.so.3", "libssl.so.3"]
    entries = [(name, name, "BINARY") for name in dropped + kept]
    assert [name for name, _, _ in needed_libraries(entries)] == kept


def test_only_the_commands_keep_their_docstrings():
    modules = [(name, "", "PYMODULE") for name in ("game.cli.serve", "asyncio")]
    assert [kind for _, _, kind in without_docstrings(modules)] == ["PYMODULE", "PYMODULE-2"]


def test_the_libraries_that_load_late_need_nothing_that_is_left_out():
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({UNUSED_MODULES}))\n"
        "import sacn, segno, tqdm; segno.make_qr('a link')"
    )
    subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, check=True)
