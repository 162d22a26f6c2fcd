"""Drive Android devices and judge plain-language claims about their screens."""
