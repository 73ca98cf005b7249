"""Code that the other packages share and that is about no food."""
