"""Exits with 0 on one line of one or more numbers from -99 to 99."""

import re
import sys

if not re.fullmatch(r"-?\d{1,2}( -?\d{1,2})*\n", sys.stdin.read()):
    sys.exit(1)
