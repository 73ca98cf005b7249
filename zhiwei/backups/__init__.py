"""These modules write the whole site to one archive, and restore it from there."""
