#include "clients/gomocup/display.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LOGGED_PV = 12,
    LOG_PROGRESS_AFTER_MS = 500, // the first depths would only flood the log
    DETAIL_MARKS = 1,
    DETAIL_WIN_RATES = 2, // the older GUI asks for less, and would take these lines for moves
};

const char *display_name(const Position *position, Point point, char buffer[DISPLAY_NAME_SIZE])
{
    if (point == POINT_PASS)
        return "pass";
    // Our x is the GUI's row, counted from the top.
    snprintf(buffer, DISPLAY_NAME_SIZE, "%c%d", 'A' + point_y(point),
             position->width - point_x(point));
    return buffer;
}

void display_points(const Point *points, int count)
{
    char name[GOMOCUP_POINT_SIZE];
    for (int i = 0; i < count; i++)
        printf("%s%c", gomocup_point_name(points[i], name), i + 1 < count ? ' ' : '\n');
}

static void print_names(const Position *position, const Point *points, int count)
{
    char name[DISPLAY_NAME_SIZE];
    for (int i = 0; i < count; i++)
        printf("%s%c", display_name(position, points[i], name), i + 1 < count ? ' ' : '\n');
}

static int64_t elapsed_ms(const Display *display)
{
    return (clock_now() - display->asked) / MICROS_PER_MS;
}

static void log_lines(const Display *display, const SearchResult *result)
{
    int64_t ms = elapsed_ms(display);
    for (int i = 0; i < result->line_count && !display->quiet; i++) {
        const SearchLine *line = &result->lines[i];
        if (i > 0 && line->win_in < 0 && display->session->info.show_detail >= DETAIL_MARKS)
            continue; // the board shows it
        printf("MESSAGE ");
        if (result->line_count > 1)
            printf("(%d) ", i + 1);
        printf("depth %d score %" PRId32, result->depth, line->score);
        if (line->win_in != 0)
            printf(" win_in %d", line->win_in);
        if (i == 0)
            printf(" nodes %" PRIu64 " ms %" PRId64, result->nodes, ms);
        printf(" pv ");
        int length = line->length < LOGGED_PV ? line->length : LOGGED_PV;
        if (display->session->info.yixin)
            print_names(&display->session->position, line->pv, length);
        else
            display_points(line->pv, length);
    }
}

static void mark_if_lost(void *context, const SearchLine *line)
{
    (void)context;
    if (line->win_in >= 0 || line->pv[0] == POINT_PASS)
        return;
    printf("MESSAGE REALTIME LOSE ");
    display_points(line->pv, 1);
}

static void show_marks(const Position *position, const SearchResult *result)
{
    const SearchLine *best = &result->lines[0];
    printf("MESSAGE REALTIME BEST ");
    display_points(best->pv, 1);
    printf("MESSAGE REALTIME VAL %" PRId32 "\nMESSAGE REALTIME PV ", best->score);
    print_names(position, best->pv, best->length);
    for (int i = 0; i < result->line_count; i++)
        mark_if_lost(NULL, &result->lines[i]);
}

static void show_win_rate(const SearchResult *result, int index)
{
    const SearchLine *line = &result->lines[index];
    printf("INFO PV %d\nINFO NUMPV %d\nINFO DEPTH %d\n", index, result->line_count, result->depth);
    if (line->win_in != 0)
        printf("INFO EVAL %cM%d\n", line->win_in > 0 ? '+' : '-',
               line->win_in > 0 ? line->win_in : -line->win_in);
    else
        printf("INFO EVAL %" PRId32 "\n", line->score);
    printf("INFO WINRATE %.3f\nINFO BESTLINE ", search_win_rate(line->score));
    display_points(line->pv, line->length);
    puts("INFO PV DONE");
}

static void show_on_board(const Display *display, const SearchResult *result)
{
    int64_t detail = display->session->info.show_detail;
    if (detail < DETAIL_MARKS || result->lines[0].pv[0] == POINT_PASS)
        return;
    show_marks(&display->session->position, result);
    for (int i = 0; i < result->line_count && detail >= DETAIL_WIN_RATES; i++)
        show_win_rate(result, i);
}

static void show_progress(void *context, const SearchResult *so_far)
{
    const Display *display = context;
    show_on_board(display, so_far);
    if (elapsed_ms(display) >= LOG_PROGRESS_AFTER_MS)
        log_lines(display, so_far);
    fflush(stdout);
}

void display_follow(Display *display, SearchLimits *limits)
{
    if (display->session->info.show_detail < DETAIL_MARKS)
        return;
    limits->on_progress = show_progress;
    limits->on_root_move = limits->survey ? mark_if_lost : NULL;
    limits->context = display;
}

void display_result(const Display *display, const SearchResult *result)
{
    show_on_board(display, result);
    log_lines(display, result);
}
