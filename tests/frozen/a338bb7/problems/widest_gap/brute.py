"""Tries every pair."""

numbers = [int(word) for word in input().split()]
print(max(a - b for a in numbers for b in numbers))
