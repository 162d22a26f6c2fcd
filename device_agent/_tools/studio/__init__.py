"""The studio: a page on which to try claims, record a flow and name areas of a screen."""
