"""Reading the text on a screen, only as far as a question needs."""
