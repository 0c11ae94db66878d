"""Many samples, each drawn and fitted."""
