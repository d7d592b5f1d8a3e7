"""The table of weapons, and the glossary."""
