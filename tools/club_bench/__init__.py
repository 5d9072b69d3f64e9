"""Measures the club: its archive, its pairing and its ratings."""
