"""One sample's fit, with its inference."""
