"""The games and the dice. Nothing here knows Discord, a database or a source of randomness."""
