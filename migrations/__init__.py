"""Numbered SQL files. A package, so that a folder in the working directory cannot shadow it."""
