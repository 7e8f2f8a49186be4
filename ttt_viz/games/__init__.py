"""Games: what a search needs to know of one, and those that come with the package."""
