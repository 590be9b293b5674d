"""The one description of Downrange's operations and messages."""
