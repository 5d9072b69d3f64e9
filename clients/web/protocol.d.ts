// The part of the wire protocol that the page uses (docs/protocol.md). Only tsc reads this.

type Color = "black" | "white";
type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
type Opening =
    | "swap2"
    | "swap"
    | "swap1"
    | "pro"
    | "long-pro"
    | "rif"
    | "yamaguchi"
    | "soosyrv8"
    | "tarannikov"
    | "taraguchi10"
    | "balanced";
type OfferKind = "draw" | "undo" | "rematch";
type Verdict = "best" | "good" | "mistake" | "blunder" | "missed_win";
type RecordFormat = "sgf" | "psq" | "moves" | "svg";
type Heuristic = "classic" | "improved";

/** Such as "h8"; as a move, also "pass". */
type Point = string;
type Square = [row: number, column: number];
/** A column for each row, or null. */
type Placement = (number | null)[];

interface Position {
    rule: Rule;
    width: number;
    height: number;
    black: Point[];
    white: Point[];
    first: Color;
    moves: Point[];
}

interface State extends Position {
    turn: Color | null;
    status: "waiting" | "playing" | "over";
    winner: Color | null;
    reason: "five" | "full" | "resign" | "time" | "agreed" | null;
    line: Point[];
    stone_scores?: number[];
    forbidden: Point[];
    opening_name?: OpeningName;
}

interface OpeningName {
    code: string;
    name: string;
}

/** Each square is its lower left and upper right points. */
interface Zone {
    inside?: Point[];
    outside?: Point[];
}

interface DueStone extends Zone {
    color: Color;
}

interface Step {
    by: Color;
    color?: Color[];
    moves?: DueStone[];
    swap_follows?: boolean;
    count?: { min: number; max: number };
    fifths?: number;
    fifth?: Point[];
}

interface Choice {
    color?: Color;
    moves?: Point[];
    count?: number;
    fifths?: Point[];
    fifth?: Point;
}

interface Player {
    name: string | null;
    ai: boolean;
    connected: boolean;
    left?: true;
}

interface TimeControl {
    initial_ms: number;
    increment_ms: number;
}

interface Settings {
    engine?: "main" | "classic";
    level?: number;
    depth?: number;
    time_ms?: number;
    pruning?: boolean;
    trace?: boolean;
}

interface GameSummary extends Pick<
    State,
    "rule" | "width" | "height" | "turn" | "status" | "winner"
> {
    game: string;
    rev: number;
    you: Color | null;
    opponent: "ai" | "human";
    public: boolean;
    settings: Settings;
    players: Record<Color, Player | null>;
    clock?: TimeControl & { black_ms: number; white_ms: number; running: Color | null };
    opening?: Opening;
}

interface Game extends State, GameSummary {
    step?: Step;
    /** What a state kept from before `step` has in its place. */
    phase?: string;
    choices?: Choice[];
    declared?: number;
    fifths?: Point[];
    offer?: { kind: OfferKind; by: Color };
    given_moves?: number;
    opener?: Color;
    invite?: string;
    stone_score?: number;
    ai?: SearchResult;
}

interface NewGame extends Partial<Position>, Settings {
    color: Color | "random";
    opponent: "ai" | "human";
    public: boolean;
    clock?: TimeControl;
    opening?: Opening;
}

interface Evaluation {
    win_rate?: number;
    win_in?: number;
}

interface SearchLine extends Evaluation {
    move: Point;
    score: number;
    pv: Point[];
}

interface SearchResult extends SearchLine {
    depth: number;
    nodes: number;
    lines?: SearchLine[];
    steps?: ClassicStep[];
    steps_truncated?: boolean;
}

interface ClassicStep {
    ply: number;
    move: Point;
    stone_score: number;
    alpha: number | null;
    beta: number | null;
    value: number;
    cutoff: boolean;
}

interface Thinking extends SearchResult {
    game: string;
    done?: number;
}

interface Proof {
    result: "win" | "none" | "unknown";
    pv?: Point[];
}

interface GameRecord extends State {
    players: Record<Color, { name: string | null }>;
    result: Color | "draw" | null;
    rule_guessed: boolean;
    notes: string[];
}

interface ReviewedMove extends Evaluation {
    ply: number;
    color: Color;
    move: Point;
    verdict: Verdict;
    best: Point;
    best_win_rate?: number;
    best_win_in?: number;
    pv: Point[];
}

interface Review {
    plies: ReviewedMove[];
    lost_at: number | null;
    loser: Color | null;
}

interface QueensProblem {
    n: number;
    fixed: Square[];
    blocked: Square[];
}

interface BacktrackStep {
    action: "place" | "remove";
    row: number;
    column: number;
}

interface Expansion {
    placement: Placement;
    row: number;
    children: { column: number; f: number; terms: Record<string, number> }[];
    dropped: { column: number; starves: "row" | "column"; line: number }[];
}

interface Repair {
    placement: number[];
    conflicts: number;
    dealt: boolean;
    row: number;
    attacks: (number | null)[];
    column: number;
}

interface QueensAnswer {
    result: "solved" | "impossible" | "unknown";
    solution?: number[];
    nodes: number;
    partial?: Placement;
    steps?: BacktrackStep[] | Expansion[] | Repair[];
    steps_truncated?: boolean;
}

interface Progress extends Partial<SearchResult> {
    job: string;
    done?: number;
    eta_ms?: number;
}

interface Presence {
    game: string;
    color: Color;
    connected: boolean;
}

interface Limits {
    line_bytes: number;
    search_ms: number;
}

interface Seated {
    game: string;
    token?: string;
    rev?: number;
}

/** For each op, what it takes and what it answers. */
interface Ops {
    ping: [object, object];
    hello: [{ key?: string }, { limits: Limits }];
    "game.new": [NewGame & { token: string; name?: string }, Game];
    "game.join": [Seated & { invite?: string; name?: string }, Game];
    "game.get": [Seated, Game];
    "game.resume": [Seated, Game];
    "game.watch": [Seated, Game];
    "game.unwatch": [Seated, Game];
    "game.close": [Seated, Game];
    "game.move": [Seated & { move: Point }, Game];
    "game.choose": [Seated & Choice, Game];
    "game.undo": [Seated, Game];
    "game.resign": [Seated, Game];
    "game.offer": [Seated & { kind: OfferKind }, Game];
    "game.answer": [Seated & { accept: boolean }, Game];
    "game.hint": [Seated, SearchResult];
    "game.list": [{ limit: number; after?: string }, { games: GameSummary[]; more: boolean }];
    "position.get": [Position & { stone_scores?: boolean }, State];
    "position.analyze": [Position & Settings & { lines: number }, SearchResult];
    "position.solve": [Position & { method: string; time_ms: number }, Proof];
    "record.read": [
        { text?: string; base64?: string; rule?: string; size?: number },
        { games: GameRecord[] },
    ];
    "record.write": [
        Position & {
            format: RecordFormat;
            black_name?: string;
            white_name?: string;
            result?: string;
        },
        { text: string },
    ];
    "record.review": [Position, Review];
    "queens.count": [QueensProblem, { count: number; unique?: number; ms: number }];
    "queens.list": [
        QueensProblem & { after?: number[]; unique: boolean },
        { solutions: number[][]; more: boolean },
    ];
    "queens.solve": [
        QueensProblem & {
            method?: string;
            heuristic?: Heuristic;
            backtrack?: boolean;
            trace?: boolean;
            seed?: number;
            time_ms: number;
        },
        QueensAnswer,
    ];
    "job.cancel": [{ job: string }, object];
}

interface WireError {
    code: string;
    field?: string;
    message: string;
}

/** What `link.on` can hear: the server's events, and three of the link's own. */
interface Events {
    /** A new socket, before any request goes out on it: the time to sign in. */
    greeted: undefined;
    /** A new socket, which holds no seats and watches nothing yet. */
    online: undefined;
    /** A stall has ended, so what has just come may be old. */
    recovered: undefined;
    state: Game;
    presence: Presence;
}
