// The choices of the ops on tournaments. Each array is in the order of its enum, then NULL.
#pragma once

typedef enum { TOURNAMENT_SWISS, TOURNAMENT_ROUND_ROBIN } TournamentFormat;
typedef enum { TOURNAMENT_OPEN, TOURNAMENT_PLAYING, TOURNAMENT_OVER } TournamentStatus;

extern const char *const TOURNAMENT_FORMAT_NAMES[];
extern const char *const TOURNAMENT_STATUS_NAMES[];
