"""This app holds the members, with their taste, ratings, favourites and cooking history."""
