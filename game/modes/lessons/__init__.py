"""Lessons: their scripts, the facts that they quote, and the coach that runs them."""
