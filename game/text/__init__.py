"""Shared wording for numbers, kits, orders, refusals, goals and narration, and the glossary."""
