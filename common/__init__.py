"""This package holds code that the others share and that has nothing to do with food."""
