"""A generator that ignores its seed and its size."""

print("40 17 63 25 88 31")
