"""Fuzz targets. Each has `seeds()`, and `exercise(data)`, which must return for any bytes."""
