"""How well a pair aligned: its verdict, its grade, and intervals for measured accuracy."""
