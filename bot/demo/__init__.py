"""The real bot on a simulated Discord, with a sample party."""
