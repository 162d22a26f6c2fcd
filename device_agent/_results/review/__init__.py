"""Tickets for what the judge could not decide, and the decisions that people make on them."""
