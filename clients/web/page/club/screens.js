// The club's screens, which are fetched together.

import { EntryOpener } from "./entries.js";
import { ChallengeForm, TournamentForm } from "./forms.js";
import { Hall } from "./hall.js";
import { Leaderboard } from "./leaderboard.js";
import { PlayerPage } from "./player.js";
import { SignIn } from "./signing.js";
import { TournamentScreen } from "./tournament.js";

/** @type {Record<string, (name: string) => import("../lib/view.js").View>} */
export const CLUB_SCREENS = {
  club: () => new Hall(),
  challenge: () => new ChallengeForm(),
  organise: () => new TournamentForm(),
  tournament: (name) => (name ? new TournamentScreen(name) : new Hall()),
  player: (name) => new PlayerPage(name),
  leaderboard: () => new Leaderboard(),
  entry: (name) => new EntryOpener(name),
  signin: () => new SignIn(),
};
