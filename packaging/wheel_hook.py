"""Hatch calls this to put the compiled searches in a wheel."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """With no compiler the wheel is plain Python. An editable one uses the checkout's build."""
        failed = subprocess.call([sys.executable, "-m", "game.ai.compiler"], cwd=self.root)
        if failed or version == "editable":
            return
        sys.path.insert(0, self.root)
        from game.ai.compiled import build_folder

        folder = build_folder()
        build_data["force_include"][str(folder)] = folder.relative_to(self.root).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
