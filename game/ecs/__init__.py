"""The engine: esper components, and one system for each step of the round."""
