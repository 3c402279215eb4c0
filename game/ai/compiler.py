"""Compiles the searches: Cython writes each as C, and a C compiler makes that an extension.

`python -m game.ai.compiler` builds them for this Python, and shows why if it cannot.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from game.ai import compiled

Link = Callable[[Path, Path], object]
"""Makes a C file into the extension at the second path."""

DIRECTIVES = {
    "annotation_typing": False,  # The annotations are for mypy. The C types are in the headers.
    "infer_types": True,
    "auto_pickle": False,
    "binding": False,
}
_INLINE_ONLY = "game.ai.bits"
_TRY_LOADING = "import ctypes, sys; ctypes.PyDLL(sys.argv[1])"


def translate(source: Path, name: str, folder: Path) -> Path:
    """Write a module as C, in a file named after it."""
    from Cython.Compiler.Main import CompilationOptions, compile_single

    output = folder / f"{name}.c"
    options = CompilationOptions(
        output_file=str(output),
        include_path=[str(compiled.PACKAGE.parent)],
        compiler_directives=DIRECTIVES,
        language_level=3,
    )
    if compile_single(str(source), options, name).num_errors:
        raise ValueError(f"Cython cannot translate {source}")
    return output


def link_here(c_file: Path, extension: Path) -> None:
    """Link with this Python's own compiler, and see that the result loads."""
    from setuptools import Distribution, Extension

    flags = [] if os.name == "nt" else ["-O3", "-g0"]
    module = Extension(c_file.stem, [str(c_file)], extra_compile_args=flags)
    command = Distribution({"ext_modules": [module]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(c_file.parent)
    command.ensure_finalized()
    command.run()
    shutil.move(command.get_ext_fullpath(module.name), extension)
    subprocess.run([sys.executable, "-c", _TRY_LOADING, extension], check=True)


def build(link: Link = link_here, suffix: str = compiled.SUFFIX) -> Path:
    """The folder of a whole build of today's source. It is made as a draft, and then renamed."""
    folder = compiled.build_folder(suffix)
    if compiled.is_whole(folder):
        return folder
    compiled.BUILDS.mkdir(exist_ok=True)
    with TemporaryDirectory(prefix="draft-", dir=compiled.BUILDS) as scratch:
        (draft := Path(scratch, "build")).mkdir()
        for header in compiled.headers():
            name = ".".join(header.relative_to(compiled.PACKAGE.parent).with_suffix("").parts)
            if name != _INLINE_ONLY:
                c_file = translate(header.with_suffix(".py"), name, Path(scratch))
                link(c_file, draft / f"{name}{suffix}")
        if compiled.build_folder(suffix) != folder:
            raise ValueError("the source changed while it was being compiled")
        checksum = compiled.checksum(compiled.extensions_in(draft))
        (draft / compiled.CHECKSUM_FILE).write_text(checksum)
        if not compiled.is_whole(folder):  # If it is, another build finished first.
            for outdated in compiled.BUILDS.glob(f"*{Path(suffix).stem}"):
                shutil.rmtree(outdated, ignore_errors=True)
            draft.rename(folder)
    return folder


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # A game may be under way.
    log = Path(f"{build()}.log")
    with suppress(OSError):  # There may be none, and Windows cannot delete one that is open.
        log.unlink()
