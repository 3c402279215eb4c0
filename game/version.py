"""The game's version, which a checkout knows without being installed."""

VERSION = "1.0.0"
