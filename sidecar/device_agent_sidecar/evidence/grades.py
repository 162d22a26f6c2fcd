"""Names the grades of evidence. A rule that is not learnt gives one of these, never a number.

Each stands where a probability would, and is chosen for what it lets a verdict do.
"""

# Logic and geometry that leave no room for doubt.
CERTAIN = 1.0
NEVER = 0.0
# Pixels and hierarchy agree.
CONFIRMED = 0.998
# One good witness. Enough for a critical pass.
STRONG = 0.99
# Enough for a pass, but not for a critical one.
GOOD = 0.98
# Its opposite is enough for a fail; itself, it passes nothing.
FAIR = 0.96
# Likelier than not, and enough for no verdict.
LEANING = 0.75
UNCLEAR = 0.5
# What is less likely than this is not counted as a candidate.
POSSIBLE = 0.15


def graded(answer: bool, grade: float) -> float:
    """Return the truth of a statement that is answered at a grade."""
    return grade if answer else 1 - grade


def weakened(truth: float, premise: float) -> float:
    """Return the truth of an answer that says nothing if its premise is false."""
    return UNCLEAR + (truth - UNCLEAR) * premise
