"""This package presents the dishes that resemble a given one, with the reasons why."""
