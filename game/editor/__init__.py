"""The level editor without its screen: the document, its history, tools, edits and live simulation."""
