"""Follows testlib: the arguments are INPUT TOUT ANSWER, and status 1 rejects."""

import sys
from pathlib import Path

x, y = map(int, Path(sys.argv[1]).read_text().split())
_, a, b = input().split()
print(int(a) * x + int(b) * y, flush=True)
if input().split() != ["!", str(x), str(y)]:
    sys.exit("those are not the weights")
