"""Follows Kattis: the arguments are INPUT ANSWER FEEDBACK_DIR/, and it reads the output."""

import sys
from pathlib import Path

number = int(Path(sys.argv[1]).read_text())
answer = int(Path(sys.argv[2]).read_text())
output = int(input())
if number % answer != 0:
    # Under this protocol 0 neither accepts nor rejects, so the case counts as broken.
    sys.exit(0)
if output < 2 or number % output != 0:
    Path(sys.argv[3], "judgemessage.txt").write_text(f"{output} will not do for {number}\n")
    sys.exit(43)
sys.exit(42)
