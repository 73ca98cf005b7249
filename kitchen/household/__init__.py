"""A household's people, and how members join and leave it, are handled here."""
