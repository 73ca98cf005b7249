"""The index holds what is derived from the recipes in order to list and rank them. Each machine has its own."""
