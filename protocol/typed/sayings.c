#include "protocol/typed/sayings.h"

// clang-format off
const Saying SYNONYMS[] = {
    {"very easy|easiest|baby", "level 1"},
    {"very hard|hardest|expert|master|impossible|strongest", "level 10"},
    {"easy|beginner|novice|weak|simple", "level 2"},
    {"medium|normal|intermediate|average", "level 5"},
    {"hard|difficult|advanced|strong", "level 8"},
    {"difficulty|lvl|lv|strength|skill", "level"},
    {"computer|cpu|bot|machine|single player|singleplayer|1 player|one player", "ai"},
    {"friend|person|someone|somebody|multiplayer|pvp|2 players|2 player|two players|two player|2p", "human"},
    {"go first|going first", "black"},
    {"go second|going second", "white"},
    {"board size", "size"},
    {"nqueens|n-queens|n queens|queen", "queens"},
    {"a|an|the|my|me|i|i'd|i'll|im|i'm|please|pls|plz|now|ok|okay|just|then|let's|lets|let us|let|"
     "want|wanna|would like|like|can|could|may|you|to|at|on|as|with|against|vs|versus|of|for|mode|"
     "some|another|stone|piece|current", ""},
    {0},
};

const Saying BEGINNINGS[] = {
    {"start over|start again|begin again|reset|reset game|reset board|restart game|clear board|retry", "restart"},
    {"again|play again|one more|one more game|revenge", "rematch"},
    {"give up|giveup|surrender|concede|forfeit|ff|resign game", "resign"},
    {"q|bye|goodbye|good bye|disconnect|logout|log out|logoff|quit game|exit game|quit()|exit()|wq|q!", "quit"},
    {"tie|offer tie|stalemate", "draw"},

    {"new game|newgame|new_game|new-game|new match|new board|n", "new"},
    {"start game|start new|start playing|start|begin game|begin|create game|create|play game|play|go|init|"
     "game|gomoku|five in row|connect five|connect 5", "new"},
    {"new new|new gomoku|new five in row|new ai game", "new"},
    {"level|set level|change level", "new level"},
    {"renju", "new renju"},
    {"caro", "new caro"},
    {"swap2", "new swap2"},
    {"size|set size", "new size"},
    {"ai", "new ai"},
    {"human|invite|invite human|host|host game", "new human"},
    {"skip|skip turn|pass turn", "pass"},

    {"u|back|go back|step back|take back|take that back|take it back|oops|whoops|revert|rewind|unmove", "undo"},
    {"undo move|undo last|undo last move|undo that|undo it|undo turn", "undo"},
    {"b|show|print|look|view|display|status|state|refresh|redraw|draw board|grid|map|turn|whose turn|"
     "whose turn is it|whose move|who's turn|whos turn|clock|time|time left|where am i", "board"},
    {"moves|history|log|last|last move|move list|move history|list moves|record|transcript", "write moves"},
    {"sgf|save sgf|download|export game", "write sgf"},
    {"suggest|suggest move|suggestion|advice|advise|tip|hints|clue|best|best move|what should play|"
     "what should do|where should play|what now|stuck", "hint"},
    {"eval|evaluate|evaluation|score|analysis|who is winning|who's winning|whos winning|am winning|"
     "chances|odds", "analyze"},
    {"review game|why did lose|what went wrong|where did go wrong|mistakes|analyze game|analyse game", "review"},
    {"list|list games|lobby|rooms|tables|open games", "games"},
    {"count queens|count|queens.count|how many solutions|queens how many solutions", "queens"},
    {"solve queens|solve|queens.solve", "queens solve"},
    {"list queens|queens.list", "queens list"},
    {"leaderboard|ladder|ratings|rankings|ranking|high scores|highscores", "players"},
    {"who are you|version|v|about", "hello"},

    {"hi|hey|hey there|hi there|howdy|yo", "help"},
    {"h|man|manual|commands|command|cmds|menu|options|usage|info|ls|dir|docs|what do|what can do|"
     "what do do|help commands|help all|??|???|need help", "help"},
    {"how play|how do play|how win|how do win|how does it work|how does this work|what is this|"
     "instructions|tutorial|guide", "help rules"},
    {"what is|what are|what's|whats|what does|how|how do|how does|explain|define|tell about|"
     "help about", "help"},
    {"help new game|help start|help start game|help play game", "help new"},
    {"show|print|view|display|see|get|give|need|do|make|list", ""},
    {"rules", "help rules"},
    {"levels|difficulties", "help levels"},
    {"save|save game|load|load game|continue|pause", "help save"},
    {"forecast", "help forecast"},
    {0},
};

const Saying ADVICE[] = {
    {"easier|harder|make it easier|make it harder|too hard|too easy|weaker|stronger|level|difficulty|change difficulty",
     "a game keeps its level: \"new level 2\" starts an easy one, and 10 is the strongest"},
    {"redo|forward",
     "a move that was taken back is gone: play it again by its point; \"moves\" lists those that stand"},
    {"stop|end|leave|abort",
     "\"quit\" leaves, and your game waits for you; \"cancel\" stops a search or a count"},
    {"spectate|observe",
     "\"games\" lists the public games, and \"watch GAME\" follows one"},
    {"clear|cls",
     "\"board\" draws the board again, and \"new\" starts another game"},
    {"yes|y|no",
     "to answer an offer, type \"accept\" or \"decline\"; \"help\" lists the other commands"},
    {"swap|switch|switch sides|swap sides|change color|change colour|black|white",
     "a game keeps its colours: \"new white\" or \"new black\" starts another"},
    {"center|centre|middle|row|col|column",
     "a move is its column's letter and its row's number: \"h8\" is the centre of a 15x15 board"},
    {"save|export|download",
     "\"write sgf\" prints your game to copy into a file; \"help save\" tells how to come back to it"},
    {"name|my name|set name|nick|nickname|username|call me|register",
     "\"signup NAME\" makes you a player, with a name and a rating; you can also play without"},
    {"say|chat|msg|tell|thanks|thank you|gg|good game",
     "there is no chat here; \"help\" lists the commands, and \"new\" starts a game"},
    {0},
};

const char BEFORE_A_POINT[] =
    "move|move to|play|play at|put|place|go|go to|set|drop|mark|m|p|x|o|black|white|>";
// clang-format on
