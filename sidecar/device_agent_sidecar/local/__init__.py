"""The pre-check: deciding claims on this machine, and knowing when it cannot."""
