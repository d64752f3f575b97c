"""Results and sheets, as the text and pictures that users see."""
