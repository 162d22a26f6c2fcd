"""The cloud tier: asks vision models what the pre-check could not decide."""
