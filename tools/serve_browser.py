"""Serve the folder that tools/build_browser.py built, to this machine only."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from tools.browser.server import Server
from tools.browser.toolchain import SITE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    port = parser.parse_args().port
    if not (SITE / "index.html").exists():
        parser.error("there is nothing to serve yet: run python tools/build_browser.py")
    try:
        server = Server(SITE, port)
    except (OSError, OverflowError) as error:
        parser.error(f"port {port} cannot be used: {error}")
    print(f"Play at {server.url} (Ctrl-C stops the server)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
    return 0


if __name__ == "__main__":
    sys.exit(main())
