"""A game in short sentences that are made to be heard."""
