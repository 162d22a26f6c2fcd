"""Measuring the judge on labelled cases, and comparing models."""
