// The page's own names for the protocol's types, which are in protocol.d.ts. Only tsc reads these.

type Color = Wire.Color;
type Point = Wire.Point;
type Rule = Wire.State["rule"];
type Square = [row: number, column: number];
type WireError = Pick<Wire.Error, "field" | "message"> & { code: string };
type Limits = Wire.HelloReply["limits"];
type Progress = Wire.ProgressEvent;

/** A message without what tells its kind. */
type Fields<Message> = Omit<Message, "ok" | "id" | "event" | "job" | "status" | "ms">;

type Position = Pick<State, "rule" | "width" | "height" | "black" | "white" | "first" | "moves">;
type State = Wire.State & Pick<Wire.PositionGetReply, "stone_scores">;

type Opening = NonNullable<Wire.GameNewRequest["opening"]>;
type OpeningName = NonNullable<Wire.State["opening_name"]>;
type Step = NonNullable<Wire.GameState["step"]>;
type DueStone = NonNullable<Step["moves"]>[number];
type Zone = Pick<DueStone, "inside" | "outside">;
type Choice = NonNullable<Wire.GameState["choices"]>[number];

type Player = Wire.Seat;
type OfferKind = Wire.GameOfferRequest["kind"];
type TimeControl = Pick<Wire.Clock, "initial_ms" | "increment_ms">;
type Settings = Partial<Wire.Settings>;
type GameSummary = Omit<Wire.GameSummary, "move_count">;
type Game = Wire.GameState &
    Pick<Wire.GameNewReply, "invite"> &
    Pick<Wire.GameMoveReply, "stone_score">;
type NewGame = Omit<Wire.GameNewRequest, keyof Position> &
    Partial<Position> &
    Required<Pick<Wire.GameNewRequest, "color" | "opponent" | "public">>;
type Seated = { game: string } & Pick<Wire.GameUndoRequest, "token" | "rev">;
type Presence = Fields<Wire.PresenceEvent>;

type Evaluation = Pick<Wire.SearchLine, "win_rate" | "win_in">;
type SearchLine = Wire.SearchLine;
type SearchResult = Wire.SearchResult & { lines?: SearchLine[] };
type Thinking = Wire.ThinkingEvent;
type ClassicStep = Wire.ClassicStep;
type Proof = Wire.PositionSolveResult;

type RecordFormat = NonNullable<Wire.RecordWriteRequest["format"]>;
type GameRecord = Wire.RecordedGame;
type ReviewedMove = Wire.ReviewedPly;
type Verdict = ReviewedMove["verdict"];
type Review = Fields<Wire.RecordReviewResult>;

type QueensProblem = Required<Pick<Wire.QueensCountRequest, "n" | "fixed" | "blocked">>;
type QueensAnswer = Wire.QueensSolveResult;
type Heuristic = NonNullable<Wire.QueensSolveRequest["heuristic"]>;
/** A column for each row, or null. */
type Placement = (number | null)[];
type BacktrackStep = Wire.BacktrackStep;
type Expansion = Wire.Expansion;
type Repair = Wire.Repair;

/** A form control gives a choice as any string, and the server checks it. */
type FromForm<Request> = {
    [Name in keyof Request]: NonNullable<Request[Name]> extends string ? string : Request[Name];
};
type Ops = { [Op in keyof Wire.Ops]: [FromForm<Wire.Ops[Op][0]>, Wire.Ops[Op][1]] };

/** What `link.on` can hear: the server's events, and the link's own. */
interface Events extends Wire.Events {
    /** A new socket has signed in, or has been refused, before any request goes out on it. */
    signed_in: Login;
    turned_away: Error;
    /** A new socket, which holds no seats but its player's, and watches nothing yet. */
    connected: undefined;
    /** A stall has ended, so what has just come may be old. */
    recovered: undefined;
}

type WireTree = Wire.Tree;
type WrittenRecord = Wire.WrittenRecord;
/** What a tree says of one of its nodes. */
type Remarks = {
    [Column in "comments" | "labels" | "marks" | "glyphs" | "setup" | "ms" | "properties"]?:
        NonNullable<WireTree[Column]>[string] | undefined;
};
type Shape = NonNullable<Remarks["marks"]>[string];
type Glyph = NonNullable<Remarks["glyphs"]>;
