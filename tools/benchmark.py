"""Measure the game against its targets, and exit with 1 if any is missed. Needs Python 3.11."""

import argparse
import os
import pkgutil
import platform
import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from tools.environment import prepare

    prepare("benchmark")

from tools import benchmarks
from tools.benchmarks.figure import Figure


def sections() -> list[str]:
    """Every module in tools/benchmarks/ that has a `run`, in the order of their names."""
    names = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    return [name for name in names if hasattr(_section(name), "run")]


def _section(name: str) -> ModuleType:
    return import_module(f"{benchmarks.__name__}.{name}")


def machine() -> str:
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{_processor()}, {os.cpu_count()} cores, {platform.system()}, {python}"


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return model[1] if model else platform.processor() or platform.machine()


def measure(name: str) -> list[Figure]:
    """Prints each figure as it comes, and returns those that miss their targets."""
    section = _section(name)
    print(f"\n{name}: {section.__doc__}", flush=True)
    missed = []
    for figure in section.run():
        print(f"  {figure}", flush=True)
        if not figure.met:
            missed.append(figure)
    return missed


def main(argv: list[str] | None = None) -> int:
    known = sections()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(known)} (default: all)"
    )
    chosen = parser.parse_args(argv).sections or known
    for name in chosen:
        if name not in known:
            parser.error(f"unknown section {name!r}: choose from {', '.join(known)}")
    print(machine(), flush=True)
    missed = [figure for name in chosen for figure in measure(name)]
    print("\nTargets missed:" if missed else "\nEvery target is met.", *missed, sep="\n  ")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
