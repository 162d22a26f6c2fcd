"""Says what belongs together on a screen: lists, cards, sections and fields."""
