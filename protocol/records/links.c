// Links that carry their moves. Each is spelt out as tags and a list of moves, and read as that.
// Nothing is fetched.

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/records/lines.h"
#include "protocol/text/encoding.h"
#include "protocol/text/memory.h"
#include "protocol/text/packing.h"

enum { PORTAL_SIDE = 15, HEX = 16 };

// Adds what the link says to `moves`. False if it holds no game.
typedef bool Speller(const char *link, Buffer *moves);

// The value after `name`, where that follows one of `openers`, up to one of `closers`.
static Text field_of(const char *link, const char *name, const char *openers, const char *closers)
{
    for (const char *at = link; (at = strpbrk(at, openers)) != NULL;) {
        at++;
        if (strncmp(at, name, strlen(name)) == 0)
            return (Text){at + strlen(name), strcspn(at + strlen(name), closers)};
    }
    return (Text){"", 0};
}

static Text query_value(const char *link, const char *name)
{
    return field_of(link, name, "?&", "&#");
}

static int hex_pair(const char *digits)
{
    bool is_hex = isxdigit((unsigned char)digits[0]) && isxdigit((unsigned char)digits[1]);
    return is_hex ? (int)strtol((char[]){digits[0], digits[1], '\0'}, NULL, HEX) : -1;
}

static void add_unescaped(Text value, char plus, Buffer *text)
{
    for (size_t i = 0; i < value.length; i++) {
        char c = value.bytes[i];
        int escaped = c == '%' && i + 2 < value.length ? hex_pair(value.bytes + i + 1) : -1;
        i += escaped >= 0 ? 2 : 0;
        buffer_add_char(text, (char)(escaped >= 0 ? escaped : c == '+' ? plus : c));
    }
}

static bool add_moves(Text value, Buffer *moves)
{
    add_unescaped(value, ' ', moves);
    return value.length > 0;
}

static bool add_tag(const char *name, Text value, Buffer *moves)
{
    Buffer plain = {0};
    if (!add_moves(value, &plain))
        return false;
    buffer_printf(moves, "[%s \"", name);
    for (const char *c = plain.bytes; *c != '\0'; c++)
        buffer_printf(moves, strchr("\"\\", *c) ? "\\%c" : "%c", *c == '\n' ? ' ' : *c);
    buffer_add_text(moves, "\"] ");
    buffer_free(&plain);
    return true;
}

static bool spell_own(const char *link, Buffer *moves)
{
    static const char *const TAGS[][2] = {
        {"rule=", "Rule"},        {"size=", "Size"},     {"black=", "AddBlack"},
        {"white=", "AddWhite"},   {"first=", "First"},   {"black_name=", "Black"},
        {"white_name=", "White"}, {"result=", "Result"},
    };
    link = strstr(link, "#/study");
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(TAGS); i++)
        any |= add_tag(TAGS[i][1], query_value(link, TAGS[i][0]), moves);
    return add_moves(query_value(link, "moves="), moves) || any;
}

static bool spell_gomocalc(const char *link, Buffer *moves)
{
    return add_moves(field_of(link, "/", "#", "?&/"), moves);
}

// Two hex digits a move: the column, then the row from the top.
static bool spell_renju_portal(const char *link, Buffer *moves)
{
    Text digits = query_value(link, "mvs=");
    digits = digits.length > 0 ? digits : query_value(link, "mv=");
    buffer_add_text(moves, "[Rule \"renju\"] ");
    for (size_t i = 0; i < digits.length; i += 2) {
        int code = hex_pair(digits.bytes + i);
        if (code < 0)
            buffer_printf(moves, "%%%.2s ", digits.bytes + i); // for the refusal to quote
        else
            buffer_printf(moves, "%c%d ", 'a' + code / HEX, PORTAL_SIDE - code % HEX);
    }
    return digits.length > 0;
}

// "gm+h8i9", or "gm." and the site's own record in base64.
static bool spell_playok(const char *link, Buffer *moves)
{
    Text game = query_value(link, "g=gm");
    if (game.length == 0 || game.bytes[0] != '.')
        return (game.length == 0 || !isdigit((unsigned char)game.bytes[0])) &&
               add_moves(game, moves);
    Buffer digits = {0};
    add_unescaped((Text){game.bytes + 1, game.length - 1}, '+', &digits);
    size_t fault;
    bool decoded = base64_decode((Text){buffer_text(&digits), digits.length}, moves, &fault);
    buffer_free(&digits);
    return decoded;
}

static bool spell_renju_note(const char *link, Buffer *moves)
{
    Buffer plain = {0};
    add_unescaped(text_of(link), ' ', &plain);
    buffer_add_text(moves, "[Rule \"renju\"] ");
    bool any = add_tag("AddBlack", field_of(buffer_text(&plain), "b:", "#,", ","), moves);
    any |= add_tag("AddWhite", field_of(buffer_text(&plain), "w:", "#,", ","), moves);
    any |= add_moves(field_of(buffer_text(&plain), "g:", "#,", ","), moves);
    buffer_free(&plain);
    return any;
}

static const struct {
    const char *sign;
    Speller *spell;
} SITES[] = {
    {"#/study", spell_own},
    {"gomocalc.com", spell_gomocalc},
    {"playok.com", spell_playok},
    {"renjuportal.com", spell_renju_portal},
    {"renju-note.com", spell_renju_note},
    {"renju.net", NULL},
};

static int site_of(const char *link)
{
    for (size_t i = 0; i < COUNT_OF(SITES); i++)
        if (strstr(link, SITES[i].sign) != NULL)
            return (int)i;
    return -1;
}

// The line's first word that is a link, without what a chat or a sentence puts around it.
static bool find_link(char *line, const char **link)
{
    for (char *word; (word = strsep(&line, " \t<>()\"")) != NULL;) {
        for (size_t end = strlen(word); end > 0 && strchr(".,;!", word[end - 1]) != NULL; end--)
            word[end - 1] = '\0';
        *link = word;
        if (strstr(word, "://") != NULL || (site_of(word) >= 0 && strchr(word, '/') != NULL))
            return true;
    }
    return false;
}

// A link in a comment only says where the moves after it came from.
bool link_recognise(const char *text)
{
    Lines lines = {.next = text};
    const char *link;
    return lines_take(&lines) && strncmp(lines.text, "# ", 2) != 0 &&
           strchr(lines.text, '{') == NULL && find_link(lines.text, &link);
}

static bool read_link(Reading *reading, Lines *lines)
{
    const char *link;
    if (lines->is_long || !find_link(lines->text, &link))
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                      "line %d: this is not a link of up to %d characters", lines->number,
                      LINE_SIZE - 1);
    int site = site_of(link);
    Buffer spelt = {0};
    bool has_game = site >= 0 && SITES[site].spell != NULL && SITES[site].spell(link, &spelt);
    Buffer moves = encoding_decode((Text){buffer_text(&spelt), spelt.length}, "UTF-8", NULL);
    bool read = has_game ? moves_read_from(reading, buffer_text(&moves), lines->number)
                         : refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                                  "line %d: the link %.*s holds no moves that can be read, and "
                                  "nothing is fetched: open it and download the game",
                                  lines->number, TEXT_QUOTE(text_of(link)));
    buffer_free(&spelt);
    buffer_free(&moves);
    return read;
}

bool link_read(Reading *reading, const char *text)
{
    for (Lines lines = {.next = text}; lines_take(&lines);)
        if (!read_link(reading, &lines))
            return false;
    return reading->game_count > 0 ||
           refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "there is no link to read");
}
