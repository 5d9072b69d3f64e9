#include "protocol/typed/sayings.h"

#include <stddef.h>

// clang-format off
const Saying SYNONYMS[] = {
    {"five in a row|5 in a row|five-in-a-row|connect five|connect 5|connect5|gobang|omok|wuziqi", "gomoku"},
    {"new one|another one|another round|new round|next game|fresh game", "new"},
    {"one more|one more game|one more time|once more", "again"},
    {"you go first|you start|you begin|you first|computer first|computer goes first|computer starts|"
     "ai first|ai goes first|ai starts", "white"},
    {"very easy|super easy|easiest|baby", "level 1"},
    {"very hard|super hard|max level|hardest|expert|master|impossible|strongest", "level 10"},
    {"easy|beginner|novice|noob|newbie|weak|simple", "level 2"},
    {"medium|normal|intermediate|average", "level 5"},
    {"hard|difficult|advanced|strong|tough", "level 8"},
    {"difficulty|lvl|lv|strength|skill", "level"},
    {"computer|cpu|bot|machine|single player|singleplayer|1 player|one player", "ai"},
    {"friend|person|someone|somebody|multiplayer|pvp|2 players|2 player|two players|two player|2p", "human"},
    {"go first|going first|play first|move first", "black"},
    {"go second|going second|play second|move second", "white"},
    {"board size|boardsize|grid size", "size"},
    {"small board|smaller board|small", "9x9"},
    {"big board|bigger board|large board|larger board|big|large", "19x19"},
    {"one|once", "1"}, {"two|twice", "2"}, {"three", "3"}, {"four", "4"}, {"five", "5"},
    {"six", "6"}, {"seven", "7"}, {"eight", "8"}, {"nine", "9"}, {"ten", "10"},
    {"nqueens|n-queens|n queens|queen", "queens"},
    {"a|an|the|my|me|i|i'd|i'll|im|i'm|please|pls|plz|now|ok|okay|just|then|let's|lets|let us|let|"
     "want|wanna|would like|like|can|could|may|you|to|at|on|as|with|against|vs|versus|of|for|mode|"
     "some|another|stone|piece|current|row|column|col|square|cell|times|will|wish|really|quick|hmm|um", ""},
    {0},
};

const Saying BEGINNINGS[] = {
    {"start over|start again|begin again|reset|reset game|reset board|restart game|clear board|retry", "restart"},
    {"again|play again|revenge", "rematch"},
    {"give up|giveup|surrender|concede|forfeit|ff|resign game", "resign"},
    {"q|bye|goodbye|good bye|disconnect|log out|logoff|log off|quit game|exit game|wq|q!", "quit"},
    {"tie|offer tie|stalemate", "draw"},

    {"play for me|move for me|help me move|help me play|help me win", "hint"},
    {"play on|keep playing|continue playing|your turn|your move|show game|view game|print game|display game|"
     "see game|game state|game status|game info", "board"},
    {"new game|newgame|new_game|new-game|new match|new board|ng", "new"},
    {"start game|start new|start playing|start|begin game|begin|create game|create|play game|play|init|"
     "startgame|start_game|gomoku", "new"},
    {"new new|new gomoku|new gomoku game|new ai game", "new"},
    {"level|set level|change level", "new level"},
    {"renju", "new renju"},
    {"caro", "new caro"},
    {"swap2", "new swap2"},
    {"size|set size", "new size"},
    {"ai", "new ai"},
    {"human|invite|invite human|host|host game", "new human"},
    {"skip|skip turn|pass turn", "pass"},

    {"u|back|go back|step back|take back|take that back|take it back|oops|whoops|revert|rewind|unmove", "undo"},
    {"undo move|undo last|undo last move|undo that|undo it|undo turn|undo 1 move", "undo"},
    {"undo 2 moves|undo last 2|undo last 2 moves|undo 2 turns", "undo 2"},
    {"b|showboard|show_board|printboard|print_board|show|print|look|view|display|status|state|refresh|redraw|draw board|grid|map|turn|whose turn|"
     "whose turn is it|whose move|who's turn|whos turn|clock|time|time left|where am i", "board"},
    {"moves|history|log|last|last move|move list|move history|list moves|record|transcript", "write moves"},
    {"sgf|save sgf|download|export game", "write sgf"},
    {"suggest|suggest move|suggestion|advice|advise|tip|hints|clue|best|best move|what should play|"
     "what should do|where should play|what now|stuck", "hint"},
    {"eval|evaluate|evaluation|analysis|who is winning|who's winning|whos winning|am winning|"
     "chances|odds", "analyze"},
    {"review game|why did lose|what went wrong|where did go wrong|mistakes|analyze game|analyse game", "review"},
    {"list|list games|lobby|rooms|tables|open games", "games"},
    {"count queens|count|queens.count|how many solutions|queens how many solutions", "queens"},
    {"solve queens|solve|queens.solve", "queens solve"},
    {"list queens|queens.list", "queens list"},
    {"leaderboard|ladder|ratings|rankings|ranking|high scores|highscores", "players"},
    {"who are you|version|v|about", "hello"},

    {"hi|hey|hey there|hi there|howdy|yo|hiya|sup|greetings|good morning|good evening|hola|hallo|bonjour", "help"},
    {"h|man|manual|commands|command|cmds|menu|options|usage|info|ls|dir|docs|what do|what can do|"
     "what do do|help commands|help all|??|???|need help", "help"},
    {"how play|how do play|how win|how do win|how does it work|how does this work|what is this|"
     "instructions|tutorial|guide", "help rules"},
    {"how do start|how start|how do begin|how begin|getting started|get started", "help rules"},
    {"how do move|how move|how do make move|how make move|how do place|how place", "help points"},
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

const Saying TELLING_WORDS[] = {
    {"nice move|great move|good game|good one|well played|well done|good luck|have fun|cheat|cheater|cheating|unfair",
     "there is no chat here; type a point to move, \"board\" to look again, or \"new\" for another game"},
    {"are you|r u|your name|who am i playing|real person",
     "this is a gomoku server, and takes commands: \"new\" plays its AI, \"new human\" a friend, and \"help\" lists the rest"},
    {"score|scores|result|results|statistics|my stats|tally",
     "\"board\" shows the game and its result, \"analyze\" who is ahead, and \"player\" your own record"},
    {"brb|be right back|one sec|one moment|hold on|afk|let me think",
     "take your time, unless the game has a clock: it waits for you, and \"board\" shows it again"},
    {"redo|forward",
     "a move that was taken back is gone: play it again by its point; \"moves\" lists those that stand"},
    {"undo|takeback|take back|take it back|take that back|go back|oops|misclick|typo|wrong move|wrong spot|"
     "wrong place|made a mistake|my mistake|my bad|didn't mean|didnt mean|i meant|revert|remove|erase|ctrl+z|ctrl-z|^z|cancel that|cancel move|cancel my",
     "\"undo\" takes your last move back, and \"undo 2\" two of them"},
    {"resign|give up|giving up|surrender|concede|forfeit|you win|i lose",
     "\"resign\" gives the game up; \"new\" starts another, and keeps this one"},
    {"board again|show again",
     "\"board\" draws the board again"},
    {"rematch|again|revenge|one more|best of",
     "once a game is over, \"rematch\" plays again with the colours changed; \"new\" starts another at any time"},
    {"restart|reset|start over|from scratch|wipe",
     "\"restart\" wipes this game and begins it again; \"new\" starts another, and keeps this one"},
    {"quit|exit|bye|goodbye|disconnect|get out|out of here|leave|leaving|stop|end|abort|done|enough|kill|close|logoff|"
     "escape|esc|^c|^d|^]|ctrl+c|ctrl-c|gtg|g2g|gotta go|got to go|have to go|need to go|must go|i'm off|sign off|cya|see you|later|good night",
     "\"quit\" leaves, and your game waits for you; \"resign\" gives it up; \"cancel\" stops a search or a count"},
    {"queens|queen|nqueens|n-queens|8-queens|8queens|puzzle|solutions|count",
     "\"queens 8\" counts the ways to place 8 queens, \"queens solve 8\" finds one, and \"queens list 6\" draws them all"},
    {"hint|hints|suggest|suggestion|advice|recommend|should i|best move|good move|stuck|for me",
     "\"hint\" suggests a move, and \"analyze\" tells who is ahead"},
    {"winning|ahead|losing|chances|odds|evaluate|how am i doing|am i doing",
     "\"analyze\" tells who is ahead, and \"board\" shows the game"},
    {"review|mistake|mistakes|blunder|why did|what happened|went wrong|go wrong|do wrong|did wrong|how did|done better|improve|replay",
     "\"review\" marks each move of your game, and \"moves\" lists them"},
    {"history|moves|last move|did you play|did you move|did you go|ai play|computer play|ai move|computer move|so far",
     "\"moves\" lists the moves so far, and \"board\" shows the last in brackets"},
    {"save|export|download|load|pause|continue|reconnect|come back|sgf",
     "\"write sgf\" prints your game to copy into a file; \"help save\" tells how to come back to it"},
    {"rules|how to play|how do i play|how do you play|how do i win|how to win|goal|objective|in a row|diagonal|"
     "diagonals|never played|new here|teach|learn",
     "\"help rules\" tells how to play, and \"new\" starts a game"},
    {"easier|harder|too hard|too easy|too good|too strong|weaker|stronger|go easy|what level|which level|"
     "what difficulty|level up|level down|next level",
     "a game keeps its level: \"new level 2\" starts an easy one, \"new level 8\" a hard one, and 10 is the strongest"},
    {"bigger|smaller|larger|resize|how big",
     "a game keeps its board: \"new 9x9\" starts on a small one, and \"new 19x19\" on a large one"},
    {"draw|tie|stalemate",
     "\"offer draw\" asks for a draw, and \"board\" draws the board"},
    {"skip|pass",
     "\"pass\" gives up your turn"},
    {"no clock|no time limit|no timer|untimed",
     "a game has no clock unless you give it one: type \"new\""},
    {"who's online|who is online|whos online|who is here|who's here",
     "\"players online\" lists who is signed in, and \"games\" the public games"},
    {"spectate|observe|watch",
     "\"games\" lists the public games, and \"watch GAME\" follows one"},
    {"join|invite|invitation|lobby|room|matchmaking|find|anyone|online|opponent",
     "\"games\" lists the public games, and \"join GAME\" takes a seat; \"new human\" makes an invitation for a friend"},
    {"password|login|log in|signin|sign in|sign up|signup|register|account|my name|set name|change name|nick|"
     "nickname|username|call me",
     "\"signup NAME\" makes you a player, and \"login SECRET\" signs you in again; you can also play without"},
    {"rating|elo|rank|leaderboard|profile|record|wins",
     "\"players\" is the leaderboard, and \"player\" shows your own rating; \"help club\" tells more"},
    {"tournament|tournaments|tourney",
     "\"tournaments\" lists them, \"enter TOURNAMENT\" joins one, and \"organise NAME\" makes one"},
    {"timer|clock|timed|blitz|time limit|time control|minutes|minute|min|mins|seconds|sec|secs",
     "\"new clock 5+3\" starts a game of 5 minutes each and 3 seconds a move; \"board\" shows the clocks"},
    {"whose|who's|whos|my turn|your turn|your move|who won|did i win|i win|i won|game over|which color|"
     "which colour|what color|what colour|am i|can't see|cant see|where is|where's|the board",
     "\"board\" shows the game, your colour and whose turn it is; \"new\" starts another"},
    {"center|centre|middle|corner|top|bottom|left|right|up|down|next to|coordinates|how do i move|how to move|"
     "make a move|place|put|random",
     "a move is its column's letter and its row's number: \"h8\" is the centre of a 15x15 board, and \"a1\" its bottom left"},
    {"switch|swap sides|swap colors|swap colours|change color|change colour|change sides|color|colour",
     "a game keeps its colours: \"new white\" or \"new black\" starts another"},
    {0},
};

const char WORDS_FOR_A_NEW_GAME[] =
    "new|next|start|begin|play|playing|match|ready|go|gomoku|renju|caro|easy|medium|hard|beginner|expert|"
    "computer|ai|bot|friend|multiplayer";

const Saying VAGUE_WORDS[] = {
    {"level|difficulty|lvl",
     "the levels run from 1 to 10, and a game keeps its own: \"new level 2\" starts an easy one"},
    {"black|white|swap|first|second|side|x|o|crosses|noughts|starts",
     "\"new white\" or \"new black\" starts a game with that colour, and black begins; in an opening, \"choose white\" takes one"},
    {"size",
     "a game keeps its board: \"new 9x9\" starts on a small one, and \"new 19x19\" on a large one"},
    {"name|user",
     "\"signup NAME\" makes you a player, with a name and a rating; you can also play without"},
    {"board|grid|clear|cls|screen|show|game|turn",
     "\"board\" draws the board again, and \"new\" starts another game"},
    {"move|stone|piece|row|col|column",
     "a move is its column's letter and its row's number: \"h8\" is the centre of a 15x15 board"},
    {"settings|config|configure|set|preferences",
     "a game gets its settings as it starts, as in \"new white level 3\": \"help new\" lists them"},
    {"yes|y|yeah|yep|yup|sure|ok|okay|no|n|nope|nah|confirm|agree",
     "nothing here takes a yes or a no: \"new\" starts a game, \"rematch\" follows a finished one, "
     "\"accept\" or \"decline\" answers an opponent's offer, and \"help\" lists the rest"},
    {"hello|hi|hey|anybody|test|testing|what|huh|confused|lost|understand",
     "this is a gomoku server: \"new\" starts a game, \"help rules\" tells how to play, and \"help\" lists the commands"},
    {"wait|thinking|hmm|hm|um",
     "take your time, unless the game has a clock; \"board\" shows it, and \"jobs\" lists what you can wait for"},
    {"say|chat|msg|tell|thanks|thank you|thx|gg|gl|wp|nice|lol",
     "there is no chat here; \"help\" lists the commands, and \"new\" starts a game"},
    {0},
};

const char BEFORE_A_POINT[] =
    "move|move to|mv|play|play at|put|place|go|go to|set|drop|mark|choose|pick|select|take|try|click|"
    "move is|m|p|x|o|black|white|>";

const char AROUND_A_POINT[] = "row|col|column|at|on|to|in|and|by|my|the|stone|piece|pos|position|square|cell|board|grid";

const char BEFORE_A_SIZE[] = "new|game|start|play|board|gomoku|renju";

const char *const HARMLESS_WORDS[] = {"start", "moves", "history", "rules", "level", "show", "save",
                                      "easy", "gomoku", "commands", NULL};
// clang-format on
