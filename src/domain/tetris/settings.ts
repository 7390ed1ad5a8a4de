import { refuse, type Refusal } from '../decider.js';
import { classic } from './classic.js';
import type { HostMatch } from './commands.js';
import { guideline } from './guideline.js';
import { lookAlike } from '../names.js';
import type { RuleSet, RulesName } from './rule-set.js';

export const ruleSets: Readonly<Record<RulesName, RuleSet>> = { classic, guideline };

/** The settings that version 1 of the rules does not have. */
export interface Contest {
  /** The wins that end the set of which this match is a round. */
  readonly firstTo: number | null;
  /** The names for which seats are kept, from seat 1. */
  readonly invited: readonly string[];
  /** The lines that finish a race. */
  readonly lineGoal: number | null;
  /** The level at which everyone starts, or null under rules without levels. */
  readonly level: number | null;
}

/** The settings that `MatchHosted` holds only where they are set, since older matches were recorded without them. */
export interface Hosting {
  /** Where it is played, which names the display that shows it. */
  readonly place: string | null;
  /** Whether play waits for a player whose connection is lost. */
  readonly pauseOnDisconnect: boolean;
}

/** What the host chose, with every default filled in. */
export interface Settings extends BasicSettings, Contest, Hosting {}

export interface BasicSettings {
  readonly rules: RulesName;
  readonly players: number;
  readonly width: number;
  /** Hidden rows included. */
  readonly height: number;
  /** Milliseconds a row, or null where the level sets the pace. */
  readonly tickMs: number | null;
  readonly lockDelayMs: number | null;
  readonly countdownMs: number;
  readonly timeLimitMs: number | null;
  readonly garbage: boolean;
  readonly seed: number | string | null;
  readonly title: string | null;
  readonly league: string | null;
}

export function basicSettings(chosen: HostMatch): BasicSettings {
  const name = chosen.rules ?? 'classic';
  const rules = ruleSets[name];
  return {
    rules: name,
    players: chosen.players,
    width: chosen.width ?? rules.width,
    height: chosen.height ?? rules.height,
    tickMs: chosen.tickMs ?? (hasLevels(rules) ? null : (rules.gravity[0] ?? null)),
    lockDelayMs: chosen.lockDelayMs ?? rules.lockDelay?.ms ?? null,
    countdownMs: chosen.countdownMs ?? 0,
    timeLimitMs: chosen.timeLimitMs ?? null,
    garbage: chosen.garbage ?? false,
    seed: chosen.seed ?? null,
    title: chosen.title ?? null,
    league: chosen.league ?? null,
  };
}

export function withContest(basic: BasicSettings, chosen: Partial<Contest & Hosting>): Settings {
  return {
    ...basic,
    firstTo: chosen.firstTo ?? null,
    invited: chosen.invited ?? [],
    lineGoal: chosen.lineGoal ?? null,
    level: chosen.level ?? (hasLevels(ruleSets[basic.rules]) ? 1 : null),
    place: chosen.place ?? null,
    pauseOnDisconnect: chosen.pauseOnDisconnect ?? false,
  };
}

export function checkSettings(settings: Settings): Refusal | undefined {
  const { rules: name, height, lockDelayMs, level, invited, players } = settings;
  const rules = ruleSets[name];
  if (lockDelayMs !== null && !rules.lockDelay) {
    return refuse('tetris.no-lock-delay', `The ${name} rules have no lock delay, so leave out lockDelayMs.`);
  }
  if (rules.hiddenHalf && height < 8) {
    return refuse('tetris.too-low', `The ${name} rules hide half of the field, so its height must be at least 8.`);
  }
  if (level !== null && !hasLevels(rules)) {
    return refuse('tetris.no-levels', `The ${name} rules have no levels, so leave out level.`);
  }
  if (invited.length > players) {
    return refuse('tetris.too-many-invited', `${invited.length} players are invited to a match for ${players}.`);
  }
  const twice = invited.find((one, nth) => invited.slice(0, nth).some(other => lookAlike(one, other)));
  if (twice !== undefined) return refuse('tetris.duplicate-name', `${twice} is invited twice.`);
  return undefined;
}

export function hasLevels(rules: RuleSet): boolean {
  return rules.gravity.length > 1;
}
