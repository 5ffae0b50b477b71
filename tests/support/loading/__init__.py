"""A toy SDK, a program in each language that loads it, and what they must all answer."""
