"""Defines what counts as evidence: findings, thresholds and legibility."""
