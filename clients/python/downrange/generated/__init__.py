# Generated from proto/schema by `make generate`. Do not edit.
"""What follows from the daemon's description."""
