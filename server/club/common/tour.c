#include "server/club/common/tour.h"

#include "server/games/games.h"

static void count_one_done(Tour *tour)
{
    if (--tour->pending == 0)
        tour->call.then(&tour->call);
}

static void on_visited(void *context, Game *game, const Error *error)
{
    Tour *tour = context;
    if (!error && game_state(game)->rev > 0 && tour->visit)
        tour->visit(tour, game);
    count_one_done(tour);
}

void tour_begin(Tour *tour, CallStep *then)
{
    tour->call.then = then;
    tour->pending = 1; // an order may be done at once
    for (size_t i = 0; i < json_array_size(tour->games); i++) {
        Name name;
        if (!name_parse('g', json_string_value(json_array_get(tour->games, i)), &name))
            continue;
        tour->pending++;
        games_order(tour->call.club->server->games, &name,
                    &(Order){tour->change, NULL, on_visited, tour});
    }
    count_one_done(tour);
}
