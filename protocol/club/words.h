// The club's replies and events in plain words, from their JSON. Any thread.
#pragma once

#include "protocol/text/buffer.h"

typedef void Describer(const json_t *fields, Buffer *text); // writes whole lines

// player_words.c
Describer describe_secret, describe_login, describe_logout, describe_deleted, describe_signed_out;
Describer describe_profile, describe_player_list, describe_history, describe_online;
Describer describe_club_watch, describe_club_unwatch;
Describer describe_admin, describe_signup, describe_bar;

// challenge_words.c
Describer describe_challenge, describe_challenge_event, describe_challenge_answer;
Describer describe_challenge_list;

// archive_words.c
Describer describe_entry, describe_entry_list, describe_exploration;
Describer describe_export, describe_import;

// tournament_words.c
Describer describe_tournament_summary, describe_tournament_list, describe_tournament;

// These write parts of a line.
void describe_terms(const json_t *terms, Buffer *text);
void describe_date(int64_t ms, Buffer *text);

// A name, and the spaces that fill `columns` of a terminal.
void describe_name_padded(const char *name, int columns, Buffer *text);
