"""The description of the protocol, and the generator that reads it."""
