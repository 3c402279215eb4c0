"""The languages that a desktop's user has asked their system for, the best liked first."""

import sys

if sys.platform == "win32":
    import ctypes
    import re

    _MUI_LANGUAGE_NAME = 8

    def system_languages() -> list[str]:
        names, count = ctypes.create_unicode_buffer(1024), ctypes.c_ulong()
        size = ctypes.c_ulong(len(names))
        ask = ctypes.windll.kernel32.GetUserPreferredUILanguages
        ask(_MUI_LANGUAGE_NAME, ctypes.byref(count), names, ctypes.byref(size))
        return re.findall(r"[\w-]+", ctypes.wstring_at(names, len(names)))

elif sys.platform == "darwin":
    import re
    import subprocess
    from contextlib import suppress

    _PATIENCE_SECONDS = 0.15
    """The first frame waits for it."""

    def system_languages() -> list[str]:
        # A program opened from the Finder is given no LANG.
        command = "defaults", "read", "-g", "AppleLanguages"
        with suppress(OSError, subprocess.TimeoutExpired):
            answer = subprocess.run(command, capture_output=True, timeout=_PATIENCE_SECONDS)
            return re.findall(r"[\w-]+", answer.stdout.decode(errors="replace"))
        return []

else:
    import os

    def system_languages() -> list[str]:
        """In gettext's order: the list in LANGUAGE, then the locale for messages."""
        locales = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
        return [*os.environ.get("LANGUAGE", "").split(":"), next(locales, "")]
