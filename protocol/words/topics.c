#include "protocol/words/topics.h"

#include <string.h>

#include "protocol/text/memory.h"
#include "protocol/words/game.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
static const Topic TOPICS[] = {
    {NAMES("rules", "rule", "gomoku", "game", "win", "winning", "freestyle", "standard", "caro"),
     "Black (X) and white (O) take turns to put a stone on an empty point, and black begins.\n"
     "The first to get five in a row wins: across, up or diagonally.\n"
     "Type \"new\" to start, then a point such as h8. Other rules, as in \"new standard\":\n"
     "  freestyle  five or more win; the default\n"
     "  standard   exactly five wins, and six counts for nothing\n"
     "  renju      black has forbidden points: see \"help renju\"\n"
     "  caro       exactly five wins, unless the opponent has closed both ends\n"},
    {NAMES("renju", "forbidden", "foul", "fouls", "overline"),
     "Renju evens the game out. It forbids black, and only black, a move that makes two open\n"
     "threes, two fours, or six or more in a row, unless that move also makes exactly five.\n"
     "The board marks such points with !, and playing one is only refused. Type \"new renju\".\n"},
    {NAMES("swap2", "swap"),
     "Swap2 takes away the first player's advantage. The opener places three stones, as in\n"
     "\"choose h8 i9 j10\": black, white, black. The other player then types \"choose black\" or\n"
     "\"choose white\", or places two more and leaves the choice to the opener. White moves next.\n"
     "Type \"new swap2\" to open, or \"new swap2 white\" to choose.\n"},
    {NAMES("openings", "opening"),
     "Black is far ahead on an empty board, so tournaments begin with an opening rule.\n"
     "\"help new\" lists them under opening; start one as in \"new swap2\" or \"new soosyrv8\".\n"
     "At each step you are told what to type. \"help swap2\" explains the commonest.\n"},
    {NAMES("clock", "clocks", "time", "timer", "time control", "increment"),
     "\"new clock 5+3\" gives each player 5 minutes, and 3 seconds more for each move made.\n"
     "Whoever runs out of time loses. A clock runs even while its player is away, and \"board\"\n"
     "shows both. Without a clock there is no limit.\n"},
    {NAMES("levels", "level", "difficulty", "ai", "strength", "easy", "hard"),
     "The AI plays at a level from 1 to 10: \"new level 3\". The default is 5.\n"
     "Level 1 often misses a threat, 4 never overlooks a three, and 10 is the engine's best.\n"
     "\"new easy\" is level 2 and \"new hard\" is level 8. A game keeps its level.\n"},
    {NAMES("points", "point", "coordinates", "coords", "notation", "moving", "symbols"),
     "A point is a column letter from the left, i included, then a row number from the bottom.\n"
     "h8 is the centre of the usual 15x15 board. Type a point to play it. X is black, O is\n"
     "white, and the last move is in brackets. \"moves\" lists the moves so far.\n"},
    {NAMES("forecast", "score", "scores", "win rate", "ply", "plies"),
     "A forecast is how well the AI expects the game to go for the side that plays the move:\n"
     "0 is even, and more is better. The win rate is the same as a chance, a draw counting\n"
     "half. A ply is one move by one side.\n"},
    {NAMES("stone score", "stone"),
     "A stone score adds up the four lines through the stone that you played: 1 where it is\n"
     "alone, 300 for an open two, 5000 for an open three and 40000 for an open four, and less\n"
     "where a line is blocked. It is only a guide, and has no part in who wins.\n"},
    {NAMES("save", "saving", "load", "token"),
     "The server keeps your game after every move, so there is nothing to save. To come back\n"
     "later, keep the line \"resume GAME TOKEN\" that was printed when the game began, and type it.\n"
     "For a copy of your own, \"write sgf\" prints the game, and \"read\" reads such text.\n"},
    {NAMES("club", "account", "rating", "rated", "elo"),
     "You can play with no account. \"signup Ann\" makes you a player, and prints a secret for\n"
     "\"login SECRET\" next time. A player has a rating, which games change when you add the word\n"
     "rated; \"archive\" lists finished games, and \"tournaments\" what you can enter.\n"},
    {NAMES("people", "human", "friend", "multiplayer", "invite"),
     "\"new human name Ann\" opens a game, and prints a line \"join GAME INVITE\" for your opponent\n"
     "to type. With \"new human public\" anyone can find it under \"games\", and join or watch.\n"},
};
// clang-format on

const Topic *topic_at(size_t index)
{
    return index < COUNT_OF(TOPICS) ? &TOPICS[index] : NULL;
}

const Topic *topic_find(Text name)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++)
        if (text_find(name, TOPICS[i].names) >= 0)
            return &TOPICS[i];
    return NULL;
}

void topics_explain_new_terms(Buffer *text, size_t start, Explained *explained)
{
    static const char *const TERMS[][2] = {
        {"(stone score ", "A stone score is a rough measure of the rows through your stone."},
        {"(forecast ",
         "A forecast is how the AI expects the move's player to fare: 0 is even, more is better."},
    };
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) {
        if (!(*explained >> i & 1) && strstr(buffer_text(text) + start, TERMS[i][0])) {
            buffer_printf(text, "(%s)\n", TERMS[i][1]);
            *explained |= 1U << i;
        }
    }
    const Explained had_a_seat = 1U << COUNT_OF(TERMS);
    if (strstr(buffer_text(text) + start, WAY_BACK)) {
        if (*explained & had_a_seat)
            buffer_add_text(text, "(Any game that you had going is kept: its own \"resume\" line, "
                                  "above, goes back to it.)\n");
        *explained |= had_a_seat;
    }
}
