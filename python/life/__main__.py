"""The `life` command."""

import signal
import sys

from ._life import command


def main() -> int:
    """Run the command with this process's arguments, and give its exit status."""
    # The command handles Ctrl-C itself. One that was inherited as ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
