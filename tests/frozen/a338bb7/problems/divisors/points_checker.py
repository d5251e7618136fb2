"""Follows testlib: the arguments are INPUT OUTPUT ANSWER, and status 7 gives points."""

import sys
from pathlib import Path

number = int(Path(sys.argv[1]).read_text())
output = int(Path(sys.argv[2]).read_text())
answer = int(Path(sys.argv[3]).read_text())
if output < 2 or number % output != 0:
    sys.exit(1)
if output != answer:
    print("points 0.5", file=sys.stderr)
    sys.exit(7)
