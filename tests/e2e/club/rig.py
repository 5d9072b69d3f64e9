"""Players, short games between them, and an independent Glicko-2 to recount with."""

import math

ADMIN_KEY = "the-admin-key-of-this-club"
BLACK_WINS = "h8 a1 i8 a3 j8 a5 k8 a7 l8"


def secret_of(name):
    return f"the-long-random-secret-of-{name}"


def sign_up(server, name, **fields):
    wire = server.connect()
    wire.name = wire.ok("player.new", name=name, secret=secret_of(name), **fields)["player"]
    return wire


def sign_in(server, name):
    """The wire's `login` is the reply."""
    wire = server.connect()
    wire.name, wire.login = name, wire.ok("player.login", secret=secret_of(name))
    return wire


def admin_of(server):
    wire = server.connect()
    wire.ok("admin.login", key=ADMIN_KEY)
    return wire


def start_game(black, white, **terms):
    offer = black.ok("challenge.new", to=white.name, color="black", **terms)
    game = white.ok("challenge.answer", challenge=offer["challenge"], accept=True)["game"]
    for wire in black, white:
        wire.event("game_start", game=game)
    return game


def play(black, white, game, moves):
    state = None
    for ply, move in enumerate(moves.split()):
        state = (white if ply % 2 else black).ok("game.move", game=game, move=move)
    return state


def finish_game(black, white, moves=BLACK_WINS, loser=None, **terms):
    """Plays the moves; if they end nothing, `loser` resigns. Returns the last state."""
    game = start_game(black, white, **terms)
    state = play(black, white, game, moves)
    return loser.ok("game.resign", game=game) if loser else state


def all_entries(wire, **filters):
    entries, more = [], True
    while more:
        after = entries[-1]["entry"] if entries else None
        page = wire.ok("archive.list", after=after, **filters)
        entries += page["entries"]
        more = page["more"]
    return entries


SCALE = 173.7178
LEVEL_ELO = dict(enumerate([200, 510, 810, 1080, 1350, 1630, 1990, 2350, 2670, 3370], start=1))


class Glicko:
    """From Glickman's paper, with the club's constants. It finds the volatility by bisection."""

    def __init__(self, name):
        self.level = int(name[6:]) if name.startswith("level-") else None
        self.rating, self.deviation = (LEVEL_ELO[self.level], 45) if self.level else (1500, 500)
        self.volatility, self.games, self.rated_at = 0 if self.level else 0.09, 0, 0

    def idle_until(self, date):
        periods = (date - self.rated_at) / 86_400_000 * 0.21436
        drift = (SCALE * self.volatility) ** 2 * periods
        self.deviation, self.rated_at = min(500, math.sqrt(self.deviation**2 + drift)), date

    def play(self, rating, deviation, score):
        self.games += 1
        if self.level:
            return
        g = (1 + 3 * (deviation / SCALE / math.pi) ** 2) ** -0.5
        expected = 1 / (1 + math.exp(g * (rating - self.rating) / SCALE))
        v = 1 / (g * g * expected * (1 - expected))
        delta, phi2 = v * g * (score - expected), (self.deviation / SCALE) ** 2
        start = math.log(self.volatility**2)
        low, high = start - 5, start + 5
        for _ in range(60):
            x = (low + high) / 2
            total = phi2 + v + math.exp(x)
            error = math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / 0.75**2
            low, high = (x, high) if error > 0 else (low, x)
        phi2 = 1 / (1 / phi2 + 1 / v)
        self.rating += SCALE * phi2 * g * (score - expected)
        self.deviation = max(45, SCALE * math.sqrt(phi2))
        self.volatility = min(0.1, math.exp(low / 2))


def score_of(entry, color):
    return 0.5 if entry["result"] == "draw" else float(entry["result"] == color)


def recount_ratings(entries):
    """`entries` are of one rule, latest first."""
    ratings = {}
    for entry in reversed([entry for entry in entries if entry["rated"]]):
        sides = {}
        for color, side in entry["players"].items():
            sides[color] = ratings.setdefault(side["player"], Glicko(side["player"]))
            sides[color].idle_until(entry["ended_at"])
        black, white = ((side.rating, side.deviation) for side in sides.values())
        sides["black"].play(*white, score_of(entry, "black"))
        sides["white"].play(*black, score_of(entry, "white"))
    return ratings


def assert_ratings_match_the_archive(wire):
    recounted = recount_ratings(all_entries(wire, rule="freestyle"))
    for name, expected in recounted.items():
        rating = wire.ok("player.get", player=name)["ratings"]["freestyle"]
        assert (rating["rating"], rating["games"]) == (round(expected.rating), expected.games)
        assert abs(rating["deviation"] - expected.deviation) < 0.6
    return recounted
