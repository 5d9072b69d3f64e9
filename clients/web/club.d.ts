// The page's names for the club's types. Only tsc reads these.

type Reply<Op extends keyof Wire.Ops> = Wire.Ops[Op][1];

type Login = Reply<"player.login">;
type Profile = Reply<"player.get">;
type RatedPlayer = Reply<"player.list">["players"][number];
type RatingPoint = Reply<"player.history">["history"][number];
type Challenge = Login["challenges"][number];
type EntrySummary = Reply<"archive.list">["entries"][number];
type GameResult = EntrySummary["result"];
type Continuation = Reply<"archive.explore">["moves"][number];
type TournamentSummary = Login["tournaments"][number];
type Tournament = TournamentSummary & Pick<Reply<"tournament.get">, "pairings" | "standings">;
type Pairing = Tournament["pairings"][number];

type Terms = Pick<Position, "rule" | "width" | "height"> & {
    clock?: TimeControl;
    opening?: Opening;
    rated?: boolean;
};
