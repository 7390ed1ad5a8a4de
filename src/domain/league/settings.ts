export const tieBreaks = ['pins', 'head-to-head', 'none'] as const;

/** What leagues differ in. A league records them when it starts, so a later default cannot change it. */
export interface LeagueRules {
  /** Games a night. */
  readonly games: number;
  /** A handicap is `percentage` of what the average lacks to `basis`. The percentage may have two decimals. */
  readonly basis: number;
  readonly percentage: number;
  readonly maximumHandicap: number | null;
  /** An average above the basis costs pins. */
  readonly negativeHandicaps: boolean;
  /** Handicaps and absent scores count as the sheets state them, and are not derived. */
  readonly sheetHandicaps: boolean;
  /** A handicap that was bowled with stands when the scores behind it are corrected. */
  readonly handicapsStand: boolean;
  /** An entering average holds until this many games are bowled. */
  readonly establishedAfter: number;
  /** An absent bowler scores their average less this. */
  readonly absentPenalty: number;
  readonly vacancyScore: number;
  /** With no opponent, a team must bowl its average less this for each bowler. */
  readonly byePenalty: number;
  /** For the higher team total with handicap, in each game and over the night. */
  readonly gamePoints: number;
  readonly seriesPoints: number;
  /** The same between the bowlers in each position. */
  readonly positionPoints: number;
  readonly positionSeriesPoints: number;
  /** How many must really bowl. With fewer, the team forfeits that game. */
  readonly legalLineUp: number;
  /** What ranks teams that are level in points. With `none` they share the place. */
  readonly tieBreak: (typeof tieBreaks)[number];
  /** The first ball that counts as a strike, in a league that bowls no-tap. */
  readonly noTap: number | null;
}

/** The first leagues were stored without the other rules, so a league records those only if they are chosen. */
export const alwaysRecorded = {
  games: 3,
  basis: 220,
  percentage: 90,
  maximumHandicap: null,
  negativeHandicaps: false,
  sheetHandicaps: false,
  handicapsStand: false,
  establishedAfter: 9,
  absentPenalty: 10,
  vacancyScore: 120,
  byePenalty: 10,
  gamePoints: 1,
  seriesPoints: 1,
  positionPoints: 0,
  positionSeriesPoints: 0,
};

/** Stored leagues depend on the last three, so they can never change. */
export const usualRules: LeagueRules = { ...alwaysRecorded, legalLineUp: 1, tieBreak: 'pins', noTap: null };

export const ruleNames = Object.keys(usualRules) as (keyof LeagueRules)[];

export const limits = {
  weeks: 104,
  games: 12,
  teams: 128,
  roster: 2000,
  /** A line is one bowler's one game. */
  linesAWeek: 2500,
  /** Keeps each event far below the longest line of a history file. */
  linesACommand: 120,
} as const;
