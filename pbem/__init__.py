"""The referee of WebWar III. docs/commands.md says what is public."""

__version__ = "0.2.0"
