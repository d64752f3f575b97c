"""Character sheets as text: what every game's sheets share, and how they are laid out in messages and files."""
