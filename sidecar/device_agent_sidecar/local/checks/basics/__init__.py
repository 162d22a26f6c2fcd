"""What the checks share: geometry, colours, numbers and the doubt about an absence."""
