"""The dishes that are like a given one, and the reasons why."""
