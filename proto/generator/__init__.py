"""Turns proto/schema into C structs and tables, OpenAPI and the reference page."""
