"""What kind of dish a recipe is, is worked out here."""
