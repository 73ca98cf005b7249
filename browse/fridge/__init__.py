"""The fridge ranks dishes by the foods that are at home."""
