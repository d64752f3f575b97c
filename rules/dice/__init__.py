"""Dice notation: ``parser`` makes a ``tree``, which ``roller`` rolls and ``odds`` works out exactly."""
