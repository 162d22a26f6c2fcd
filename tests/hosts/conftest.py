"""These tests need hosts of their own, so they run only through their make targets."""

collect_ignore = ["adbd", "windows"]
