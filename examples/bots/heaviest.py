"""A whole bot: it plays its heaviest tile. Copy it, and change `rate`."""

import json
import sys


def rate(move: str) -> tuple[int, int]:
    """Rates a move such as "2-5 head": more pips first, then the higher half."""
    halves = [int(half) for half in move.split()[0].split("-")]
    return sum(halves), max(halves)


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        # Without the flush, the answer would wait in a buffer until the bot timed out.
        print(max(request["legal"], key=rate), flush=True)


if __name__ == "__main__":
    main()
