"""Wrong: the right words go to standard output, and there is no output file."""

from pathlib import Path

print(*reversed(Path("words.in").read_text().split()))
