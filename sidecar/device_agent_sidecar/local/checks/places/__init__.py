"""Outlines the places that a claim names."""
