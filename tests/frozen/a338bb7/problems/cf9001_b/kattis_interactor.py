"""Follows Kattis: the arguments are INPUT ANSWER FEEDBACK_DIR/, 42 accepts and 43 rejects."""

import sys
from pathlib import Path

x, y = map(int, Path(sys.argv[1]).read_text().split())
_, a, b = input().split()
print(int(a) * x + int(b) * y, flush=True)
if input().split() != ["!", str(x), str(y)]:
    Path(sys.argv[3], "judgemessage.txt").write_text("those are not the weights\n")
    sys.exit(43)
sys.exit(42)
