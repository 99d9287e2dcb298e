"""The `ashdeck` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only note Ctrl-C, for a loop that does not run until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["ashdeck", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
