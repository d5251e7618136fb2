"""Wrong: it waits for a reply without having asked."""

input()
