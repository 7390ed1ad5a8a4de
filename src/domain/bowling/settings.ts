export const scorings = ['traditional', 'current-frame'] as const;
export type Scoring = (typeof scorings)[number];

/** The settings that decide which frames are legal and what they score. */
export interface HouseRules {
  readonly scoring: Scoring;
  /** A first ball that fells this many pins is a strike. */
  readonly noTap: number | null;
}

export interface BowlingSettings extends HouseRules {
  readonly title: string | null;
  readonly league: string | null;
  /** YYYY-MM-DD. */
  readonly playedOn: string | null;
  readonly place: string | null;
  /** Its number among the games of that day. */
  readonly gameNumber: number | null;
}

export interface Bowler {
  readonly name: string;
  readonly handicap: number;
  /** Several people share this line, as in a Baker game, so it is in nobody's average. */
  readonly team: boolean;
}

export function settingsFrom(chosen: Partial<BowlingSettings>): BowlingSettings {
  return {
    scoring: chosen.scoring ?? 'traditional',
    noTap: chosen.noTap ?? null,
    title: chosen.title ?? null,
    league: chosen.league ?? null,
    playedOn: chosen.playedOn ?? null,
    place: chosen.place ?? null,
    gameNumber: chosen.gameNumber ?? null,
  };
}
