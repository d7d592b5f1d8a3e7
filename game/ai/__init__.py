"""The opponents: recruit, veteran and master."""
