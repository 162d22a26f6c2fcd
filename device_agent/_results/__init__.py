"""Keeps and shows results: the history, evidence, reports and the review queue."""
