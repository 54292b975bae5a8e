"""The script that the wheel installs as `queens`."""

import signal
import sys

from . import _native


def main() -> int:
    # The command has handlers of its own, and heeds a parent that ignores Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv)
