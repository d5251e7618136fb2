"""Wrong: 1 divides every number, but it is not above 1."""

print(1)
