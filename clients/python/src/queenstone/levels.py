"""The strength of each level in Elo. These are the design's targets, not yet measurements."""

LEVEL_ELO = {level: 200 * level for level in range(1, 11)}
