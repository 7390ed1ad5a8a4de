import type { StartBowling } from '../../domain/bowling/commands.js';
import { frameDue, lineScore, type Line } from '../../domain/bowling/line.js';
import type { BowlingSettings } from '../../domain/bowling/settings.js';
import type { Dispute } from '../../domain/disputes.js';
import { entriesOf } from '../../domain/persistent-list.js';
import type { Recorded } from '../../domain/history.js';
import { renameIn } from '../bowling/changes.js';
import { beginsBowling, foldBowling } from '../bowling/projection.js';
import type { Lookup } from './patched-map.js';
import { GameSteps, type GameStep } from './steps.js';
import type { CountedLine } from './view.js';

/** All that a league needs of one game. A season holds tens of thousands, so it keeps no balls. */
export interface GameRecord {
  readonly game: string;
  readonly revision: number;
  /** The times of its first event and its last. */
  readonly createdAt: string;
  readonly at: string;
  readonly details: BowlingSettings;
  readonly abandoned: boolean;
  readonly lines: readonly RecordedLine[];
  readonly steps: readonly GameStep[];
  readonly disputes: readonly Dispute[];
}

export interface RecordedLine extends Pick<Line, 'name' | 'teamName' | 'opponent'> {
  readonly formerNames: readonly string[];
  /** Whose average the line bowls with. Null for a vacancy, and for a line that a whole team shares. */
  readonly starter: string | null;
  readonly kind: CountedLine['kind'];
  readonly finished: boolean;
  readonly score: number;
  /** How many frames are begun. */
  readonly frames: number;
  /** What was written beside the line, if anything. */
  readonly stated: { readonly total: number | null; readonly handicap: number | null };
}

export type GameRecords = Lookup<GameRecord>;

/** Folds a game's events from revision 0. Anything but a bowling game has no record. */
export function recordOf(events: readonly Recorded[]): GameRecord | undefined {
  const [first] = events;
  if (!beginsBowling(first)) return undefined;
  const { game } = first;
  const formerNames = new Map<string, string[]>();
  const steps = new GameSteps(events);
  const state = foldBowling(events, (event, before, after) => {
    const { from, to } = renameIn(event) ?? {};
    if (from && to) formerNames.set(to, [...(formerNames.get(from) ?? []), from]);
    steps.add(event, before, after);
  });

  // The event gives a handicap of 0 to a line that was started with none, so only the command tells the two apart.
  const entrants = (first.command?.body as StartBowling | undefined)?.bowlers ?? [];
  const statesHandicap = (name: string): boolean =>
    entrants.some(each => typeof each === 'object' && each.name === name && each.handicap !== undefined);
  const lines = state.lines.map((line): RecordedLine => {
    const { name, teamName, opponent, handicap } = line;
    return {
      name,
      teamName,
      opponent,
      formerNames: formerNames.get(name) ?? [],
      starter: line.vacant || line.team ? null : (line.replaced[0] ?? name),
      kind: kindOf(line),
      finished: !frameDue(line, state.settings),
      score: lineScore(line, state.settings),
      frames: line.frames.length,
      stated: { total: line.written?.total ?? null, handicap: handicap > 0 || statesHandicap(name) ? handicap : null },
    };
  });
  const { settings: details, abandoned } = state;
  const disputes = entriesOf(state.disputes);
  const { revision, at } = events.at(-1) ?? first;
  return { game, revision, createdAt: first.at, at, details, abandoned, lines, steps: steps.all, disputes };
}

function kindOf({ vacant, absent, withdrawn, team, replaced }: Line): RecordedLine['kind'] {
  if (vacant) return 'vacant';
  if (absent) return 'absent';
  if (withdrawn) return 'unfinished';
  return team || replaced.length > 0 ? 'shared' : 'bowled';
}
