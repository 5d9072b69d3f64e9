"""The strength of each level in Elo, from matches between neighbours (docs/strength.md)."""

LEVEL_ELO = {1: 200, 2: 510, 3: 810, 4: 1080, 5: 1350, 6: 1630, 7: 1990, 8: 2350, 9: 2670, 10: 3370}
