"""Wrong: it fails in the middle of the dialogue."""

import sys

print("? 1000 1", flush=True)
input()
sys.exit(1)
