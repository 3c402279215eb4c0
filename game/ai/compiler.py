"""Compiles the searches with Cython. `python -m game.ai.compiler` builds them for a checkout."""

from pathlib import Path

from game.ai import compiled

DIRECTIVES = {
    "annotation_typing": False,  # The annotations are for mypy. The C types are in the headers.
    "infer_types": True,
    "boundscheck": True,  # For lists and tuples. C arrays are never checked.
    "cdivision": False,
    "auto_pickle": False,
    "binding": False,
}


def translate(folder: Path) -> dict[str, Path]:
    """Write each module as C under `folder`, and give the files by the modules' names."""
    from Cython.Compiler.Main import compile_single
    from Cython.Compiler.Options import CompilationOptions

    files = {}
    for header in compiled.headers():
        name = ".".join(header.relative_to(compiled.PACKAGE.parent).with_suffix("").parts)
        if name != "game.ai.bits":
            files[name] = folder / f"{name}.c"
            options = CompilationOptions(
                output_file=str(files[name]),
                include_path=[str(compiled.PACKAGE.parent)],
                compiler_directives=DIRECTIVES,
                language_level=3,
            )
            if compile_single(str(header.with_suffix(".py")), options, name).num_errors:
                raise ValueError(f"Cython cannot translate {name}")
    return files
