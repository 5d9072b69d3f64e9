#include "server/club/players/glicko.h"

#include <assert.h>
#include <math.h>

// The paper's own.
static const double SCALE = 173.7178;
static const double TOLERANCE = 0.000001;

// Lichess's, which suit ratings that change after every game.
static const double TAU = 0.75;
static const double PERIODS_A_DAY = 0.21436;
static const double LEAST_DEVIATION = 45;
static const double PROVISIONAL_DEVIATION = 110;
static const double MOST_VOLATILITY = 0.1;
const Glicko GLICKO_NEWCOMER = {.rating = 1500, .deviation = 500, .volatility = 0.09};

// What steps 3 and 4 make of the games, on the Glicko-2 scale.
typedef struct {
    double variance; // v
    double surprise; // the sum that, times v, is delta
} Evidence;

static Evidence weigh(Glicko player, const GlickoGame *games, int count)
{
    double information = 0;
    double surprise = 0;
    for (int i = 0; i < count; i++) {
        double phi = games[i].opponent.deviation / SCALE;
        double g = 1 / sqrt(1 + 3 * phi * phi / (M_PI * M_PI));
        double expected = 1 / (1 + exp(-g * (player.rating - games[i].opponent.rating) / SCALE));
        information += g * g * expected * (1 - expected);
        surprise += g * (games[i].score - expected);
    }
    return (Evidence){1 / information, surprise};
}

// Step 5 looks for the x at which volatility_error is 0. The new volatility is exp(x / 2).
typedef struct {
    double delta_squared;
    double spread; // phi squared plus v
    double start;  // the x of the old volatility
    double tau;
} VolatilityEquation;

static double volatility_error(const VolatilityEquation *equation, double x)
{
    double total = equation->spread + exp(x);
    return exp(x) * (equation->delta_squared - total) / (2 * total * total) -
           (x - equation->start) / (equation->tau * equation->tau);
}

static double other_end_of_bracket(const VolatilityEquation *equation)
{
    if (equation->delta_squared > equation->spread)
        return log(equation->delta_squared - equation->spread);
    double x = equation->start - equation->tau;
    while (volatility_error(equation, x) < 0)
        x -= equation->tau;
    return x;
}

// The Illinois method.
static double solve_for_volatility(const VolatilityEquation *equation)
{
    double a = equation->start;
    double b = other_end_of_bracket(equation);
    double error_a = volatility_error(equation, a);
    double error_b = volatility_error(equation, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * error_a / (error_b - error_a);
        double error_c = volatility_error(equation, c);
        if (error_c * error_b <= 0) {
            a = b;
            error_a = error_b;
        } else {
            error_a /= 2;
        }
        b = c;
        error_b = error_c;
    }
    return exp(a / 2);
}

Glicko glicko_update(Glicko player, const GlickoGame *games, int count, double tau, double periods)
{
    assert(count > 0);
    Evidence evidence = weigh(player, games, count);
    double phi = player.deviation / SCALE;
    double delta = evidence.variance * evidence.surprise;
    double volatility = solve_for_volatility(&(VolatilityEquation){
        delta * delta, phi * phi + evidence.variance, 2 * log(player.volatility), tau});
    double prior = phi * phi + periods * volatility * volatility;
    double posterior = 1 / (1 / prior + 1 / evidence.variance);
    return (Glicko){player.rating + SCALE * posterior * evidence.surprise, SCALE * sqrt(posterior),
                    volatility};
}

Glicko glicko_after_idling(Glicko player, double days)
{
    double drift = SCALE * player.volatility * sqrt(PERIODS_A_DAY * fmax(days, 0));
    player.deviation = fmin(hypot(player.deviation, drift), GLICKO_NEWCOMER.deviation);
    return player;
}

Glicko glicko_after_game(Glicko player, GlickoGame game)
{
    Glicko after = glicko_update(player, &game, 1, TAU, 0);
    after.deviation = fmax(after.deviation, LEAST_DEVIATION);
    after.volatility = fmin(after.volatility, MOST_VOLATILITY);
    return after;
}

Glicko glicko_anchor(double rating)
{
    return (Glicko){rating, LEAST_DEVIATION, 0};
}

bool glicko_is_provisional(Glicko player)
{
    return player.deviation >= PROVISIONAL_DEVIATION;
}
