"""The steps of a match: positions, the tree of moments, and playing them again."""
