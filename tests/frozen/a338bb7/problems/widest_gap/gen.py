"""Prints an input for a seed and a size. Every second one, on average, is all positive."""

import random
import sys

seed = int(sys.argv[1])
size = int(sys.argv[2])
assert 0 <= seed < 2**31
assert 1 <= size <= 100

random.seed(seed)
lowest = random.choice([-99, 1])
print(*(random.randint(lowest, 99) for _ in range(size)))
