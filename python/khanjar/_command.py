"""The `khanjar` command."""

import signal
import sys

from khanjar._native import run_command_line


def main() -> int:
    # Python's own handler would only note a Ctrl-C, for when the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command_line(sys.argv)
