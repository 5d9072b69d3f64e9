// The wire protocol, written from the server's schema by tools/typescript.py.

declare namespace Wire {
    type Success = {
        id?: number | string;
        ok: true;
    };
    type Error = {
        code: "bad_json" | "unknown_op" | "bad_argument" | "not_found" | "not_allowed" | "occupied" | "forbidden_move" | "not_your_turn" | "game_over" | "conflict" | "too_large" | "busy" | "cancelled" | "storage" | "internal";
        field?: string;
        message: string;
    };
    type Refusal = {
        id?: number | string;
        ok: false;
    } & {
        error: Error;
    };
    type Job = {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        op: string;
        done: number;
        eta_ms?: number;
        estimate?: CountEstimate;
        error?: Error;
    };
    type CountEstimate = {
        count: number;
        low?: number;
        high?: number;
    };
    type JobReply = Success & Job;
    type GameNewRequest = {
        color?: "black" | "white" | "random";
        opponent?: "ai" | "human";
        public?: boolean;
        clock?: {
            initial_ms: number;
            increment_ms?: number;
        };
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        rated?: boolean;
        hints?: boolean;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        engine?: "main" | "classic";
        level?: number;
        time_ms?: number;
        nodes?: number;
        depth?: number;
        seed?: number;
        pruning?: boolean;
        trace?: boolean;
        name?: string;
        token?: string;
        diagram?: boolean;
    };
    type GameState = State & {
        game: string;
        rev: number;
        you: Color | null;
        opponent: "ai" | "human";
        public: boolean;
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        rated: boolean;
        hints: boolean;
        tournament?: string;
        grace_ms?: number;
        entry?: string;
        settings: Settings;
        players: {
            black: Seat | null;
            white: Seat | null;
        };
        clock?: Clock;
        given_moves?: number;
        opener?: Color;
        step?: Step;
        phase?: "place" | "choose_or_place" | "choose";
        choices?: MadeChoice[];
        declared?: number;
        fifths?: Point[];
        offer?: {
            kind: "draw" | "undo" | "rematch";
            by: Color;
        };
        ai?: SearchResult;
        ai_choice?: Choice;
    };
    type State = {
        rule: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        width: number;
        height: number;
        status: "waiting" | "playing" | "over";
        turn: Color | null;
        winner: Color | null;
        black: Point[];
        white: Point[];
        first: Color;
        moves: Point[];
        reason: "five" | "full" | "resign" | "time" | "agreed" | "aborted" | "forfeit" | "adjudicated" | null;
        line: Point[];
        forbidden: Point[];
        opening_name?: OpeningName;
        board?: string;
    };
    type Color = "black" | "white";
    type Point = string;
    type OpeningName = {
        code: string;
        name: string;
        kanji: string;
    };
    type Settings = {
        engine: "main" | "classic";
        level?: number;
        time_ms?: number;
        nodes?: number;
        depth?: number;
        seed: number;
        pruning?: boolean;
        trace?: boolean;
    };
    type Seat = {
        name: string | null;
        player?: string;
        ai: boolean;
        connected: boolean;
        left?: boolean;
    };
    type Clock = {
        initial_ms: number;
        increment_ms: number;
        black_ms: number;
        white_ms: number;
        running: Color | null;
    };
    type Step = {
        by: Color;
        color?: Color[];
        moves?: DueStone[];
        swap_follows?: boolean;
        count?: {
            min: number;
            max: number;
        };
        fifths?: number;
        fifth?: Point[];
    };
    type DueStone = {
        color: Color;
        inside?: Point[];
        outside?: Point[];
    };
    type MadeChoice = Choice & {
        by: Color;
    };
    type Choice = {
        color?: Color;
        moves?: Point[];
        count?: number;
        fifths?: Point[];
        fifth?: Point;
    };
    type SearchResult = SearchLine & {
        depth: number;
        nodes: number;
        ms: number;
        steps?: ClassicStep[];
        steps_truncated?: boolean;
    };
    type SearchLine = {
        move: Point;
        score: number;
        win_rate?: number;
        win_in?: number;
        pv: Point[];
    };
    type ClassicStep = {
        ply: number;
        move: Point;
        stone_score: number;
        alpha: number | null;
        beta: number | null;
        value: number;
        cutoff: boolean;
    };
    type GameNewReply = Success & GameState & {
        token?: string;
        invite?: string;
    };
    type StateEvent = {
        id?: number | string;
        event: "state";
    } & GameState;
    type PresenceEvent = {
        id?: number | string;
        event: "presence";
    } & {
        game: string;
        color: Color;
        connected: boolean;
    };
    type ThinkingEvent = {
        id?: number | string;
        event: "thinking";
    } & SearchResult & {
        game: string;
        done?: number;
    };
    type GameMoveRequest = {
        move: string;
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameMoveReply = Success & GameState & {
        stone_score?: number;
    };
    type GameUndoRequest = {
        turns?: number;
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameUndoReply = Success & GameState & {
        taken_back: Point[];
    };
    type GameGetRequest = {
        game?: string;
        token?: string;
        diagram?: boolean;
    };
    type GameGetReply = Success & GameState;
    type GameResignRequest = {
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameResignReply = Success & GameState;
    type GameHurryRequest = {
        game?: string;
        token?: string;
        diagram?: boolean;
    };
    type GameHurryReply = Success & GameState;
    type GameRestartRequest = {
        seed?: number;
        color?: "black" | "white" | "random";
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameRestartReply = Success & GameState;
    type GameResumeRequest = {
        game?: string;
        token: string;
        diagram?: boolean;
    };
    type GameResumeReply = Success & GameState & {
        token?: string;
        invite?: string;
    };
    type GameCloseRequest = {
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameCloseReply = Success & GameState;
    type GameListRequest = {
        limit?: number;
        after?: string;
    };
    type GameSummary = {
        rule: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        width: number;
        height: number;
        status: "waiting" | "playing" | "over";
        turn: Color | null;
        winner: Color | null;
        game: string;
        rev: number;
        you: Color | null;
        opponent: "ai" | "human";
        public: boolean;
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        rated: boolean;
        hints: boolean;
        tournament?: string;
        grace_ms?: number;
        entry?: string;
        settings: Settings;
        players: {
            black: Seat | null;
            white: Seat | null;
        };
        clock?: Clock;
        move_count: number;
    };
    type GameListReply = Success & {
        games: GameSummary[];
        more: boolean;
    };
    type GameJoinRequest = {
        game?: string;
        invite?: string;
        name?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameJoinReply = Success & GameState & {
        token?: string;
        invite?: string;
    };
    type GameWatchRequest = {
        game?: string;
        diagram?: boolean;
    };
    type GameWatchReply = Success & GameState;
    type GameUnwatchRequest = {
        game?: string;
        diagram?: boolean;
    };
    type GameUnwatchReply = Success & GameState;
    type GameOfferRequest = {
        kind: "draw" | "undo" | "rematch";
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameOfferReply = Success & GameState;
    type GameAnswerRequest = {
        accept: boolean;
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameAnswerReply = Success & GameState;
    type GameChooseRequest = {
        color?: "black" | "white";
        moves?: string[] | string;
        count?: number;
        fifths?: string[] | string;
        fifth?: string;
        game?: string;
        token?: string;
        rev?: number;
        diagram?: boolean;
    };
    type GameChooseReply = Success & GameState;
    type PositionGetRequest = {
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        diagram?: boolean;
        stone_scores?: boolean;
    };
    type PositionGetReply = Success & State & {
        stone_scores?: number[];
    };
    type GameHintRequest = {
        game?: string;
        token?: string;
        engine?: "main" | "classic";
        level?: number;
        time_ms?: number;
        nodes?: number;
        depth?: number;
        seed?: number;
        pruning?: boolean;
        trace?: boolean;
        only?: string[] | string;
        exclude?: string[] | string;
        distinct?: boolean;
        balance?: boolean;
    };
    type GameHintReply = Success & SearchResult & {
        choice?: Choice;
    };
    type PositionAnalyzeRequest = {
        lines?: number;
        threads?: number;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        game?: string;
        engine?: "main" | "classic";
        level?: number;
        time_ms?: number;
        nodes?: number;
        depth?: number;
        seed?: number;
        pruning?: boolean;
        trace?: boolean;
        only?: string[] | string;
        exclude?: string[] | string;
        distinct?: boolean;
        balance?: boolean;
        detach?: boolean;
        retry_key?: string;
    };
    type PositionAnalyzeResult = Success & SearchResult & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        lines: SearchLine[];
    };
    type PositionAnalyzeReply = PositionAnalyzeResult | JobReply;
    type ProgressEvent = {
        id?: number | string;
        event: "progress";
    } & {
        job: string;
        done?: number;
        eta_ms?: number;
        move?: Point;
        score?: number;
        win_rate?: number;
        win_in?: number;
        pv?: Point[];
        depth?: number;
        nodes?: number;
        ms?: number;
        steps?: ClassicStep[];
        steps_truncated?: boolean;
        lines?: SearchLine[];
        estimate?: CountEstimate;
    };
    type PositionSolveRequest = {
        method?: "vcf" | "vct" | "full";
        time_ms?: number;
        nodes?: number;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        game?: string;
        detach?: boolean;
        retry_key?: string;
    };
    type PositionSolveResult = Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        result: "win" | "none" | "unknown";
        method: "vcf" | "vct" | "full";
        color: Color;
        move?: Point;
        win_in?: number;
        pv?: Point[];
        limit?: "time" | "nodes" | "depth";
        nodes: number;
    };
    type PositionSolveReply = PositionSolveResult | JobReply;
    type RecordReviewRequest = {
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        game?: string;
        entry?: string;
        engine?: "main" | "classic";
        level?: number;
        time_ms?: number;
        nodes?: number;
        depth?: number;
        seed?: number;
        pruning?: boolean;
        trace?: boolean;
        result?: "black" | "white" | "draw";
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        placed?: number;
        detach?: boolean;
        retry_key?: string;
    };
    type ReviewedPly = {
        ply: number;
        color: Color;
        move: Point;
        verdict: "best" | "good" | "mistake" | "blunder" | "missed_win";
        placed?: boolean;
        score: number;
        win_rate: number;
        win_in?: number;
        best: Point;
        best_score: number;
        best_win_rate: number;
        best_win_in?: number;
        pv: Point[];
    };
    type RecordReviewResult = Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        plies: ReviewedPly[];
        loser: Color | null;
        lost_at: number | null;
        decided: "board" | "off_board" | null;
    };
    type RecordReviewReply = RecordReviewResult | JobReply;
    type RecordReadRequest = {
        text?: string;
        base64?: string;
        encoding?: string;
        format?: "sgf" | "psq" | "moves" | "lib" | "pos" | "sav" | "rec" | "c5" | "openings" | "link" | "tree";
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        tree?: boolean;
        diagram?: boolean;
    };
    type RecordedGame = State & {
        players: {
            black: {
                name: string | null;
            };
            white: {
                name: string | null;
            };
        };
        result: "black" | "white" | "draw" | null;
        rule_guessed: boolean;
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        fifths?: Point[];
        info: { [name: string]: string };
        notes: string[];
        tree?: Tree;
    };
    type Tree = {
        rule: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        rule_guessed: boolean;
        width: number;
        height: number;
        first: Color;
        info: { [name: string]: string };
        moves: string;
        comments?: { [name: string]: string };
        labels?: { [name: string]: { [name: string]: string } };
        marks?: { [name: string]: { [name: string]: "circle" | "cross" | "square" | "triangle" } };
        glyphs?: { [name: string]: "!" | "!!" | "?" | "??" | "!?" | "?!" };
        setup?: { [name: string]: { [name: string]: "black" | "white" | "empty" } };
        colors?: { [name: string]: Color };
        ms?: { [name: string]: number };
        properties?: { [name: string]: { [name: string]: string[] } };
    };
    type RecordReadReply = Success & {
        format: "sgf" | "psq" | "moves" | "lib" | "pos" | "sav" | "rec" | "c5" | "openings" | "link" | "tree";
        games: RecordedGame[];
    };
    type RecordWriteRequest = {
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        game?: string;
        entry?: string;
        format?: "sgf" | "psq" | "moves" | "lib" | "svg";
        black_name?: string;
        white_name?: string;
        result?: "black" | "white" | "draw";
        reason?: "five" | "full" | "resign" | "time" | "agreed" | "aborted" | "forfeit" | "adjudicated";
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        fifths?: string[] | string;
        info?: { [name: string]: unknown };
        move_ms?: (number | null)[];
    };
    type WrittenRecord = {
        format: "sgf" | "psq" | "moves" | "lib" | "svg";
        text?: string;
        base64?: string;
        notes: string[];
    };
    type RecordWriteReply = Success & WrittenRecord;
    type RecordConvertRequest = {
        text?: string;
        base64?: string;
        encoding?: string;
        format?: "sgf" | "psq" | "moves" | "lib" | "pos" | "sav" | "rec" | "c5" | "openings" | "link" | "tree";
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        tree?: { [name: string]: unknown };
        to?: "sgf" | "psq" | "moves" | "lib" | "svg";
        number?: number;
    };
    type RecordConvertReply = Success & WrittenRecord & {
        from: "sgf" | "psq" | "moves" | "lib" | "pos" | "sav" | "rec" | "c5" | "openings" | "link" | "tree";
        lossy: boolean;
    };
    type QueensCountRequest = {
        n: number;
        estimate?: boolean;
        time_ms?: number;
        fixed?: [number, number][];
        blocked?: [number, number][];
        detach?: boolean;
        retry_key?: string;
    };
    type QueensCountResult = Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        n: number;
        count: number;
        unique?: number;
    };
    type QueensCountReply = QueensCountResult | Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        n: number;
        exact: boolean;
        estimate: CountEstimate;
        cpu_ms: number;
    } | JobReply;
    type QueensListRequest = {
        n: number;
        limit?: number;
        after?: (number | null)[];
        unique?: boolean;
        diagram?: boolean;
        fixed?: [number, number][];
        blocked?: [number, number][];
        detach?: boolean;
        retry_key?: string;
    };
    type QueensListResult = Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        n: number;
        solutions: number[][];
        boards?: string[];
        more: boolean;
    };
    type QueensListReply = QueensListResult | JobReply;
    type QueensSolveRequest = {
        n: number;
        method?: "auto" | "backtrack" | "best-first" | "min-conflicts" | "complete";
        seed?: number;
        time_ms?: number;
        diagram?: boolean;
        max_nodes?: number;
        trace?: boolean;
        heuristic?: "classic" | "improved";
        backtrack?: boolean;
        fixed?: [number, number][];
        blocked?: [number, number][];
        detach?: boolean;
        retry_key?: string;
    };
    type BacktrackStep = {
        action: "place" | "remove";
        row: number;
        column: number;
    };
    type Expansion = {
        placement: (number | null)[];
        row: number;
        children: {
            column: number;
            f: number;
            terms: {
                queens?: number;
                rows?: number;
                columns?: number;
                safe_squares?: number;
                room?: number;
                centre?: number;
            };
        }[];
        dropped: ({
            column: number;
            starves: "row" | "column";
            line: number;
        })[];
    };
    type Repair = {
        placement: number[];
        conflicts: number;
        dealt: boolean;
        row: number;
        attacks: (number | null)[];
        column: number;
    };
    type QueensSolveResult = Success & {
        job: string;
        status: "queued" | "running" | "done" | "cancelled" | "failed";
        ms: number;
        n: number;
        result: "solved" | "impossible" | "unknown";
        method: string;
        nodes: number;
        solution?: number[];
        partial?: (number | null)[];
        board?: string;
        steps?: (BacktrackStep | Expansion | Repair)[];
        steps_truncated?: boolean;
    };
    type QueensSolveReply = QueensSolveResult | JobReply;
    type PartEvent = {
        id?: number | string;
        event: "part";
    } & {
        job: string;
        offset: number;
        columns: number[];
    };
    type QueensCheckRequest = {
        solution: (number | null)[];
    };
    type QueensCheckReply = Success & {
        n: number;
        valid: boolean;
        complete: boolean;
        conflicts: number[][][];
        conflict_count: number;
    };
    type JobGetRequest = {
        job: string;
    };
    type JobGetReply = Success & Job | Success & Job & SearchResult & {
        lines: SearchLine[];
    } | Success & Job & {
        result: "win" | "none" | "unknown";
        method: "vcf" | "vct" | "full";
        color: Color;
        move?: Point;
        win_in?: number;
        pv?: Point[];
        limit?: "time" | "nodes" | "depth";
        nodes: number;
    } | Success & Job & {
        plies: ReviewedPly[];
        loser: Color | null;
        lost_at: number | null;
        decided: "board" | "off_board" | null;
    } | Success & Job & {
        n: number;
        count: number;
        unique?: number;
    } | Success & Job & {
        n: number;
        exact: boolean;
        estimate: CountEstimate;
        cpu_ms: number;
    } | Success & Job & {
        n: number;
        solutions: number[][];
        boards?: string[];
        more: boolean;
    } | Success & Job & {
        n: number;
        result: "solved" | "impossible" | "unknown";
        method: string;
        nodes: number;
        solution?: number[];
        partial?: (number | null)[];
        board?: string;
        steps?: (BacktrackStep | Expansion | Repair)[];
        steps_truncated?: boolean;
    };
    type JobWaitRequest = {
        job: string;
    };
    type JobWaitReply = Success & Job | Success & Job & SearchResult & {
        lines: SearchLine[];
    } | Success & Job & {
        result: "win" | "none" | "unknown";
        method: "vcf" | "vct" | "full";
        color: Color;
        move?: Point;
        win_in?: number;
        pv?: Point[];
        limit?: "time" | "nodes" | "depth";
        nodes: number;
    } | Success & Job & {
        plies: ReviewedPly[];
        loser: Color | null;
        lost_at: number | null;
        decided: "board" | "off_board" | null;
    } | Success & Job & {
        n: number;
        count: number;
        unique?: number;
    } | Success & Job & {
        n: number;
        exact: boolean;
        estimate: CountEstimate;
        cpu_ms: number;
    } | Success & Job & {
        n: number;
        solutions: number[][];
        boards?: string[];
        more: boolean;
    } | Success & Job & {
        n: number;
        result: "solved" | "impossible" | "unknown";
        method: string;
        nodes: number;
        solution?: number[];
        partial?: (number | null)[];
        board?: string;
        steps?: (BacktrackStep | Expansion | Repair)[];
        steps_truncated?: boolean;
    };
    type JobCancelRequest = {
        job?: string;
    };
    type JobCancelReply = Success & Job | Success & {
        status: "cancelled";
        cancelled: number;
    };
    type JobListRequest = {};
    type JobListReply = Success & {
        jobs: Job[];
    };
    type PlayerNewRequest = {
        name: string;
        bot?: boolean;
        secret?: string;
    };
    type PlayerNewReply = Success & {
        player: string;
        bot: boolean;
        secret: string;
    };
    type Challenge = Terms & {
        challenge: string;
        status: "open" | "accepted" | "declined" | "cancelled" | "lapsed";
        from: string;
        bot: boolean;
        rating: number;
        to: string | null;
        color: "black" | "white" | "random";
        public: boolean;
        game?: string;
        reason?: string;
    };
    type Terms = {
        rule: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        width: number;
        height: number;
        black?: Point[];
        white?: Point[];
        first?: Color;
        moves?: Point[];
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        clock?: {
            initial_ms: number;
            increment_ms: number;
        };
        rated: boolean;
        hints: boolean;
        grace_ms: number;
    };
    type ChallengeEvent = {
        id?: number | string;
        event: "challenge";
    } & Challenge;
    type GameStartEvent = {
        id?: number | string;
        event: "game_start";
    } & GameState & {
        challenge?: string;
    };
    type TournamentSummary = Terms & {
        tournament: string;
        name: string;
        organiser: string | null;
        format: "swiss" | "round-robin";
        status: "open" | "playing" | "over";
        round: number;
        rounds: number | null;
        games: number;
        manual: boolean;
        entrants: number;
        created_at: number;
    };
    type TournamentStatusEvent = {
        id?: number | string;
        event: "tournament_status";
    } & TournamentSummary;
    type SignedOutEvent = {
        id?: number | string;
        event: "signed_out";
    } & {
        player: string;
        reason: "secret" | "barred" | "deleted";
    };
    type PlayerLoginRequest = {
        secret: string;
    };
    type PlayerLoginReply = Success & {
        player: string;
        bot: boolean;
        challenges: Challenge[];
        games: GameState[];
        tournaments: TournamentSummary[];
    };
    type PlayerLogoutRequest = {};
    type PlayerLogoutReply = Success & {};
    type PlayerGetRequest = {
        player?: string;
    };
    type Player = {
        player: string;
        bot: boolean;
        online: boolean;
        level?: number;
    };
    type Rating = {
        rating: number;
        deviation: number;
        games: number;
        provisional: boolean;
    };
    type PlayerGetReply = Success & Player & {
        created_at: number;
        barred?: boolean;
        ratings: { [name: string]: Rating };
    };
    type PlayerListRequest = {
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        online?: boolean;
        bot?: boolean;
        provisional?: boolean;
        limit?: number;
        after?: string;
    };
    type RatedPlayer = Player & Rating;
    type PlayerListReply = Success & {
        players: RatedPlayer[];
        more: boolean;
    };
    type PlayerHistoryRequest = {
        player?: string;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        limit?: number;
    };
    type PlayerHistoryReply = Success & {
        history: {
            entry: string;
            ended_at: number;
            rating: number;
            deviation: number;
        }[];
    };
    type PlayerSecretRequest = {
        secret?: string;
    };
    type PlayerSecretReply = Success & {
        player: string;
        bot: boolean;
        secret: string;
    };
    type PlayerDeleteRequest = {
        player: string;
    };
    type PlayerDeleteReply = Success & {};
    type ClubWatchRequest = {};
    type ClubWatchReply = Success & {
        signup: boolean;
    };
    type OnlineEvent = {
        id?: number | string;
        event: "online";
    } & Player;
    type ClubUnwatchRequest = {};
    type ClubUnwatchReply = Success & {
        signup: boolean;
    };
    type ChallengeNewRequest = {
        to?: string;
        color?: "black" | "white" | "random";
        public?: boolean;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        clock?: {
            initial_ms: number;
            increment_ms?: number;
        };
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        rated?: boolean;
        hints?: boolean;
        grace_ms?: number;
    };
    type ChallengeNewReply = Success & Challenge;
    type ChallengeAnswerRequest = {
        challenge: string;
        accept: boolean;
        reason?: string;
        diagram?: boolean;
    };
    type ChallengeAnswerReply = Success & GameState | Success & Challenge;
    type ChallengeListRequest = {};
    type ChallengeListReply = Success & {
        challenges: Challenge[];
    };
    type ChallengeCancelRequest = {
        challenge: string;
    };
    type ChallengeCancelReply = Success & Challenge;
    type ArchiveGetRequest = {
        entry: string;
        diagram?: boolean;
    };
    type Entry = State & {
        entry: string;
        game: string | null;
        move_count: number;
        result: "black" | "white" | "draw" | null;
        rated: boolean;
        started_at: number | null;
        ended_at: number;
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        tournament?: string;
        imported?: boolean;
        players: {
            black: EntrySide;
            white: EntrySide;
        };
        times_ms: (number | null)[];
        choices?: MadeChoice[];
        clock?: Clock;
        settings?: Settings;
        info?: { [name: string]: string };
    };
    type EntrySide = {
        player: string | null;
        name: string | null;
        ai: boolean;
        rating?: number;
        rating_change?: number;
    };
    type ArchiveGetReply = Success & Entry;
    type ArchiveListRequest = {
        player?: string;
        opponent?: string;
        tournament?: string;
        game?: string;
        since?: number;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        limit?: number;
        after?: string;
    };
    type EntrySummary = {
        entry: string;
        game: string | null;
        move_count: number;
        result: "black" | "white" | "draw" | null;
        rated: boolean;
        started_at: number | null;
        ended_at: number;
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        tournament?: string;
        imported?: boolean;
        players: {
            black: EntrySide;
            white: EntrySide;
        };
        rule: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        width: number;
        height: number;
        winner: Color | null;
        reason: "five" | "full" | "resign" | "time" | "agreed" | "aborted" | "forfeit" | "adjudicated" | null;
    };
    type ArchiveListReply = Success & {
        entries: EntrySummary[];
        more: boolean;
    };
    type ArchiveExploreRequest = {
        player?: string;
        opponent?: string;
        tournament?: string;
        game?: string;
        since?: number;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
    };
    type ArchiveExploreReply = Success & {
        games: number;
        moves: {
            move: Point;
            games: number;
            black: number;
            white: number;
            draws: number;
        }[];
        more: boolean;
    };
    type ArchiveExportRequest = {
        player?: string;
        opponent?: string;
        tournament?: string;
        game?: string;
        since?: number;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        limit?: number;
        after?: string;
    };
    type ArchiveExportReply = Success & {
        text: string;
        count: number;
        more: boolean;
        after: string | null;
    };
    type ArchiveImportRequest = {
        text?: string;
        base64?: string;
        encoding?: string;
        format?: "sgf" | "psq" | "moves" | "lib" | "pos" | "sav" | "rec" | "c5" | "openings" | "link" | "tree";
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
    };
    type ArchiveImportReply = Success & {
        imported: number;
        known: number;
    };
    type TournamentNewRequest = {
        name: string;
        format?: "swiss" | "round-robin";
        rounds?: number;
        games?: number;
        levels?: number[];
        manual?: boolean;
        retry_key?: string;
        rule?: "freestyle" | "standard" | "renju" | "caro" | "caro-overline";
        size?: number;
        width?: number;
        height?: number;
        moves?: string[] | string;
        black?: string[] | string;
        white?: string[] | string;
        first?: "black" | "white";
        clock?: {
            initial_ms: number;
            increment_ms?: number;
        };
        opening?: "swap2" | "swap" | "swap1" | "pro" | "long-pro" | "rif" | "yamaguchi" | "soosyrv8" | "tarannikov" | "taraguchi10" | "balanced";
        rated?: boolean;
        hints?: boolean;
        grace_ms?: number;
    };
    type TournamentNewReply = Success & TournamentSummary;
    type TournamentJoinRequest = {
        tournament: string;
    };
    type TournamentJoinReply = Success & TournamentSummary;
    type TournamentLeaveRequest = {
        tournament: string;
        player?: string;
    };
    type TournamentLeaveReply = Success & TournamentSummary;
    type TournamentStartRequest = {
        tournament: string;
        round?: number;
    };
    type TournamentStartReply = Success & TournamentSummary;
    type TournamentGetRequest = {
        tournament: string;
    };
    type Tournament = TournamentSummary & {
        pairings: Pairing[];
        standings: Standing[];
    };
    type Pairing = {
        round: number;
        board: number;
        black: string | null;
        white: string | null;
        black_row: number;
        white_row: number | null;
        game: string | null;
        started: boolean;
        result: "black" | "white" | "draw" | null;
        reason: "five" | "full" | "resign" | "time" | "agreed" | "aborted" | "forfeit" | "adjudicated" | "bye" | null;
        entry: string | null;
    };
    type Standing = {
        player: string | null;
        bot: boolean;
        rank: number;
        points: number;
        buchholz: number;
        sonneborn_berger: number;
        wins: number;
        draws: number;
        losses: number;
        byes: number;
        rating: number;
        withdrawn: boolean;
    };
    type TournamentGetReply = Success & Tournament;
    type TournamentWatchRequest = {
        tournament: string;
    };
    type TournamentWatchReply = Success & Tournament;
    type TournamentEvent = {
        id?: number | string;
        event: "tournament";
    } & Tournament;
    type TournamentUnwatchRequest = {
        tournament: string;
    };
    type TournamentUnwatchReply = Success & Tournament;
    type TournamentListRequest = {
        status?: "open" | "playing" | "over";
        limit?: number;
        after?: string;
    };
    type TournamentListReply = Success & {
        tournaments: TournamentSummary[];
        more: boolean;
    };
    type TournamentAdjudicateRequest = {
        tournament: string;
        game: string;
        result: "black" | "white" | "draw";
    };
    type TournamentAdjudicateReply = Success & Tournament;
    type TournamentCancelRequest = {
        tournament: string;
    };
    type TournamentCancelReply = Success & TournamentSummary;
    type TournamentExportRequest = {
        tournament: string;
        format?: "csv" | "sgf";
        table?: "standings" | "games";
    };
    type TournamentExportReply = Success & {
        text: string;
    };
    type AdminLoginRequest = {
        key: string;
    };
    type AdminLoginReply = Success & {};
    type AdminSignupRequest = {
        open: boolean;
    };
    type AdminSignupReply = Success & {
        open: boolean;
    };
    type AdminBarRequest = {
        player: string;
        barred?: boolean;
    };
    type AdminBarReply = Success & {
        player: string;
        barred: boolean;
    };
    type AdminSecretRequest = {
        player: string;
    };
    type AdminSecretReply = Success & {
        player: string;
        bot: boolean;
        secret: string;
    };
    type AdminJobsRequest = {};
    type AdminJobsReply = Success & {
        jobs: Job[];
    };
    type HelpRequest = {
        topic?: string;
    };
    type Argument = {
        name: string;
        type: string;
        summary: string;
        required: boolean;
        default?: string | number | boolean;
        min?: number;
        max?: number;
        choices?: string[];
        members?: Argument[];
    };
    type HelpReply = Success & {
        ops: {
            op: string;
            summary: string;
            args: Argument[];
        }[];
        text?: string;
    };
    type StatsRequest = {};
    type Cluster = {
        batches: number;
        shards: number;
        searches: number;
        nodes: number;
        connected: boolean;
        queued: number;
        running: number;
        redelivered: number;
        stale: number;
        refused: number;
        rejected: number;
        taken_back: number;
        workers: Worker[];
    };
    type Worker = {
        batches: number;
        shards: number;
        searches: number;
        nodes: number;
        worker: string;
        host: string;
        version: string;
        format: number;
        engine_version: number;
        threads: number;
        running: number;
        shards_per_s: number;
        nodes_per_s: number;
    };
    type StatsReply = Success & {
        uptime_ms: number;
        connections: number;
        games: number;
        jobs: number;
        requests: number;
        refusals: number;
        queues: { [name: string]: {
            queued: number;
            running: number;
        } };
        memory: {
            resident_bytes: number;
            buffer_bytes: number;
            job_bytes: number;
            job_overdrafts: number;
        };
        latencies: { [name: string]: {
            count: number;
            total_us: number;
            p50_us: number;
            p99_us: number;
        } };
        cluster?: Cluster;
    };
    type PingRequest = {};
    type PingReply = Success & {};
    type HelloRequest = {
        key?: string;
    };
    type HelloReply = Success & {
        name: string;
        version: string;
        engine_version: number;
        protocol: number;
        limits: { [name: string]: number };
    };
    type QuitRequest = {};
    type QuitReply = Success & {};

    /** For each op, what it takes and what it answers, unless it is detached. */
    interface Ops {
        "game.new": [GameNewRequest, GameNewReply];
        "game.move": [GameMoveRequest, GameMoveReply];
        "game.undo": [GameUndoRequest, GameUndoReply];
        "game.get": [GameGetRequest, GameGetReply];
        "game.resign": [GameResignRequest, GameResignReply];
        "game.hurry": [GameHurryRequest, GameHurryReply];
        "game.restart": [GameRestartRequest, GameRestartReply];
        "game.resume": [GameResumeRequest, GameResumeReply];
        "game.close": [GameCloseRequest, GameCloseReply];
        "game.list": [GameListRequest, GameListReply];
        "game.join": [GameJoinRequest, GameJoinReply];
        "game.watch": [GameWatchRequest, GameWatchReply];
        "game.unwatch": [GameUnwatchRequest, GameUnwatchReply];
        "game.offer": [GameOfferRequest, GameOfferReply];
        "game.answer": [GameAnswerRequest, GameAnswerReply];
        "game.choose": [GameChooseRequest, GameChooseReply];
        "position.get": [PositionGetRequest, PositionGetReply];
        "game.hint": [GameHintRequest, GameHintReply];
        "position.analyze": [PositionAnalyzeRequest, PositionAnalyzeResult];
        "position.solve": [PositionSolveRequest, PositionSolveResult];
        "record.review": [RecordReviewRequest, RecordReviewResult];
        "record.read": [RecordReadRequest, RecordReadReply];
        "record.write": [RecordWriteRequest, RecordWriteReply];
        "record.convert": [RecordConvertRequest, RecordConvertReply];
        "queens.count": [QueensCountRequest, QueensCountResult];
        "queens.list": [QueensListRequest, QueensListResult];
        "queens.solve": [QueensSolveRequest, QueensSolveResult];
        "queens.check": [QueensCheckRequest, QueensCheckReply];
        "job.get": [JobGetRequest, JobGetReply];
        "job.wait": [JobWaitRequest, JobWaitReply];
        "job.cancel": [JobCancelRequest, JobCancelReply];
        "job.list": [JobListRequest, JobListReply];
        "player.new": [PlayerNewRequest, PlayerNewReply];
        "player.login": [PlayerLoginRequest, PlayerLoginReply];
        "player.logout": [PlayerLogoutRequest, PlayerLogoutReply];
        "player.get": [PlayerGetRequest, PlayerGetReply];
        "player.list": [PlayerListRequest, PlayerListReply];
        "player.history": [PlayerHistoryRequest, PlayerHistoryReply];
        "player.secret": [PlayerSecretRequest, PlayerSecretReply];
        "player.delete": [PlayerDeleteRequest, PlayerDeleteReply];
        "club.watch": [ClubWatchRequest, ClubWatchReply];
        "club.unwatch": [ClubUnwatchRequest, ClubUnwatchReply];
        "challenge.new": [ChallengeNewRequest, ChallengeNewReply];
        "challenge.answer": [ChallengeAnswerRequest, ChallengeAnswerReply];
        "challenge.list": [ChallengeListRequest, ChallengeListReply];
        "challenge.cancel": [ChallengeCancelRequest, ChallengeCancelReply];
        "archive.get": [ArchiveGetRequest, ArchiveGetReply];
        "archive.list": [ArchiveListRequest, ArchiveListReply];
        "archive.explore": [ArchiveExploreRequest, ArchiveExploreReply];
        "archive.export": [ArchiveExportRequest, ArchiveExportReply];
        "archive.import": [ArchiveImportRequest, ArchiveImportReply];
        "tournament.new": [TournamentNewRequest, TournamentNewReply];
        "tournament.join": [TournamentJoinRequest, TournamentJoinReply];
        "tournament.leave": [TournamentLeaveRequest, TournamentLeaveReply];
        "tournament.start": [TournamentStartRequest, TournamentStartReply];
        "tournament.get": [TournamentGetRequest, TournamentGetReply];
        "tournament.watch": [TournamentWatchRequest, TournamentWatchReply];
        "tournament.unwatch": [TournamentUnwatchRequest, TournamentUnwatchReply];
        "tournament.list": [TournamentListRequest, TournamentListReply];
        "tournament.adjudicate": [TournamentAdjudicateRequest, TournamentAdjudicateReply];
        "tournament.cancel": [TournamentCancelRequest, TournamentCancelReply];
        "tournament.export": [TournamentExportRequest, TournamentExportReply];
        "admin.login": [AdminLoginRequest, AdminLoginReply];
        "admin.signup": [AdminSignupRequest, AdminSignupReply];
        "admin.bar": [AdminBarRequest, AdminBarReply];
        "admin.secret": [AdminSecretRequest, AdminSecretReply];
        "admin.jobs": [AdminJobsRequest, AdminJobsReply];
        "help": [HelpRequest, HelpReply];
        "stats": [StatsRequest, StatsReply];
        "ping": [PingRequest, PingReply];
        "hello": [HelloRequest, HelloReply];
        "quit": [QuitRequest, QuitReply];
    }

    interface Events {
        state: StateEvent;
        presence: PresenceEvent;
        thinking: ThinkingEvent;
        progress: ProgressEvent;
        part: PartEvent;
        challenge: ChallengeEvent;
        game_start: GameStartEvent;
        tournament_status: TournamentStatusEvent;
        signed_out: SignedOutEvent;
        online: OnlineEvent;
        tournament: TournamentEvent;
    }
}
