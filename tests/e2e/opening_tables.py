"""The opening rules written out as programs, sharing nothing with the server's tables.

Each rule is a generator that yields what is due, and is sent the fields that the player chose.
"""

from dataclasses import dataclass, field


def xy(point):
    return ord(point[0]) - ord("a"), int(point[1:]) - 1


@dataclass
class Due:
    by: str
    zones: list = field(default_factory=list)  # the distances from the centre, for each stone
    declare: int = 0  # the most fifths that may be declared
    swap: bool = False
    offer: int = 0
    pick: list = field(default_factory=list)


ANYWHERE = range(99)


def within(distance):
    return range(distance + 1)


RENJU_THREE = [within(0), within(1), within(2)]


def fifth_moves(count):
    offer = yield Due("black", offer=count)
    yield Due("white", pick=offer["fifths"])


def rif():
    yield Due("black", RENJU_THREE)
    yield Due("white", swap=True)
    yield Due("white", [ANYWHERE])
    yield from fifth_moves(2)


def yamaguchi():
    opening = yield Due("black", RENJU_THREE, declare=12)
    yield Due("white", swap=True)
    yield Due("white", [ANYWHERE])
    yield from fifth_moves(opening["count"])


def soosyrv8():
    yield Due("black", RENJU_THREE)
    yield Due("white", swap=True)
    fourth = yield Due("white", [ANYWHERE], declare=8)
    yield Due("black", swap=True)
    yield from fifth_moves(fourth["count"])


def stone_and_swap(number):
    placer, other = ("black", "white") if number % 2 else ("white", "black")
    yield Due(placer, [within(number - 1)])
    yield Due(other, swap=True)


def tarannikov():
    for number in range(1, 6):
        yield from stone_and_swap(number)


def taraguchi10():
    for number in range(1, 4):
        yield from stone_and_swap(number)
    yield Due("white", [within(3)])
    choice = yield Due("black", swap=True, offer=10)
    if "fifths" in choice:
        yield Due("white", pick=choice["fifths"])
    else:
        yield from stone_and_swap(5)


def pro(barred=2):
    yield Due("black", [within(0)])
    yield Due("white", [ANYWHERE])
    yield Due("black", [range(barred + 1, 99)])


def swap(stones=3):
    yield Due("black", [ANYWHERE] * stones)
    yield Due("white", swap=True)


def swap2():
    yield Due("black", [ANYWHERE] * 3)
    choice = yield Due("white", [ANYWHERE] * 2, swap=True)
    if "moves" in choice:
        yield Due("black", swap=True)


RULES = {
    "rif": rif,
    "yamaguchi": yamaguchi,
    "soosyrv8": soosyrv8,
    "tarannikov": tarannikov,
    "taraguchi10": taraguchi10,
    "pro": pro,
    "long-pro": lambda: pro(3),
    "swap": swap,
    "swap1": lambda: swap(1),
    "swap2": swap2,
}


class Referee:
    """One game's opening. `first` is the colour now held by the player who began."""

    def __init__(self, rule, width=15, height=15):
        self.steps = RULES[rule]()
        self.due = next(self.steps)
        self.centre = (width // 2, height // 2)
        self.square = width == height
        self.points = [f"{chr(97 + x)}{y + 1}" for x in range(width) for y in range(height)]
        self.moves = []
        self.choices = []
        self.first = "black"

    def offset(self, point):
        return complex(*xy(point)) - complex(*self.centre)

    def distance(self, point):
        return max(abs(self.offset(point).real), abs(self.offset(point).imag))

    def twins(self, point):
        """The offsets of the moves that are symmetric to this one, itself among them."""
        turns = [1, -1, 1j, -1j] if self.square else [1, -1]
        maps = [lambda z, t=t: z * t for t in turns]
        maps += [lambda z, t=t: z.conjugate() * t for t in turns]
        stones = {(self.offset(move), i % 2) for i, move in enumerate(self.moves)}
        return {f(self.offset(point)) for f in maps if {(f(z), c) for z, c in stones} == stones}

    def fault(self, fields):
        """A word of the message with which these fields must be refused, or None."""
        due = self.due
        allowed = {"moves": due.zones, "color": due.swap, "fifths": due.offer, "fifth": due.pick}
        (kind,) = fields.keys() - {"count"}
        if not allowed[kind]:
            return f"takes no {kind}"
        if kind == "color":
            return None
        if kind == "fifth":
            return None if fields["fifth"] in due.pick else "not one of the fifths"
        points = fields[kind]
        if len(points) != (due.offer if kind == "fifths" else len(due.zones)):
            return f", not {len(points)}"
        if fields.get("count", 0) not in (range(1, due.declare + 1) if due.declare else [0]):
            return "count"
        return next(
            filter(None, (self.point_fault(kind, points, i) for i in range(len(points)))), None
        )

    def point_fault(self, kind, points, index):
        point, earlier = points[index], points[:index]
        if point in self.moves or (kind == "moves" and point in earlier):
            return "already has"
        if kind == "moves":
            return None if self.distance(point) in self.due.zones[index] else "outside the zone"
        if point in earlier:
            return "twice"
        return "symmetric" if self.twins(point) & set(map(self.offset, earlier)) else None

    def play(self, fields):
        assert self.fault(fields) is None, (self.due, self.moves, fields)
        self.choices.append({"by": self.due.by, **fields})
        self.moves += fields.get("moves", []) + ([fields["fifth"]] if "fifth" in fields else [])
        if fields.get("color", self.due.by) != self.due.by:
            self.first = "white" if self.first == "black" else "black"
        try:
            self.due = self.steps.send(fields)
        except StopIteration:
            self.due = None

    def random_legal(self, random):
        due = self.due
        kinds = {"moves": due.zones, "color": due.swap, "fifths": due.offer, "fifth": due.pick}
        kind = random.choice([kind for kind, allowed in kinds.items() if allowed])
        if kind == "color":
            return {"color": random.choice(["black", "white"])}
        if kind == "fifth":
            return {"fifth": random.choice(due.pick)}
        points = []
        while len(points) < (due.offer if kind == "fifths" else len(due.zones)):
            points.append(self.random_point(random))
            if self.point_fault(kind, points, len(points) - 1):
                points.pop()
        return {kind: points, **({"count": random.randint(1, due.declare)} if due.declare else {})}

    def random_point(self, random):
        """Often on a line through the centre, so that symmetric positions arise."""
        on_axis = [point for point in self.points if self.offset(point).real == 0]
        return random.choice(on_axis if random.random() < 0.7 else self.points)

    def random_near_miss(self, random):
        """A legal choice with one thing changed, which may or may not leave it legal."""
        fields = self.random_legal(random)
        points = fields.get("moves") or fields.get("fifths")
        change = random.randrange(5)
        if change == 0 or not points:
            point = self.random_point(random)
            kinds = [{"color": "white"}, {"moves": [point]}, {"fifths": [point]}, {"fifth": point}]
            return random.choice(kinds)
        if change == 1:
            points[random.randrange(len(points))] = self.random_point(random)
        elif change == 2:
            points[:] = points[:-1] or [*points, self.random_point(random)]
        elif "moves" in fields:
            fields["count"] = random.randint(1, 12)
            if change == 3:
                del fields["count"]
        else:
            mirrored = -self.offset(points[0]).conjugate()
            points[-1] = next(point for point in self.points if self.offset(point) == mirrored)
        return fields
