"""The shopping list adds up what the menu needs, and records what has been bought."""
