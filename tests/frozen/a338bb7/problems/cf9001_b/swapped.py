"""Wrong: it names the weights in the other order."""

print("? 1000 1", flush=True)
total = int(input())
print("!", total % 1000, total // 1000)
