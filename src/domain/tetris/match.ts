import type { Dispute } from '../disputes.js';
import { emptyList, type PersistentList } from '../persistent-list.js';
import type { Status } from '../history.js';
import { freshConduct, type Conduct } from './conduct.js';
import type { Ending, Exit, Remover } from './events.js';
import type { Field } from './field.js';
import type { RuleSet } from './rule-set.js';
import type { Rulings } from './rulings.js';
import type { Form } from './scoring.js';
import { basicSettings, ruleSets, withContest, type Settings } from './settings.js';
import type { Placement } from './stones.js';
import { versions, type Version } from './versions.js';

export interface Falling extends Placement {
  /** When its present wait began: for the next row, or for the lock if it is resting. */
  readonly since: number;
  /** The kick of its last movement, if that was a turn. */
  readonly kick: number | null;
  /** The lowest row that it has reached. */
  readonly lowest: number;
  /** The shifts and turns since it touched down at that depth, or null if it has not. */
  readonly resets: number | null;
  /** The kicks that have moved it up since it reached that depth. */
  readonly lifts: number;
}

export interface Attack {
  readonly rows: number;
  readonly hole: number;
  readonly time: number;
}

export interface Player extends Form {
  readonly name: string;
  readonly seat: number;
  readonly field: Field;
  readonly falling: Falling | null;
  /** The number of the newest stone, from 1. */
  readonly number: number;
  /** The stones that wait, a letter each. */
  readonly queue: string;
  readonly hold: string | null;
  readonly holdUsed: boolean;
  readonly score: number;
  readonly locks: number;
  readonly attack: number;
  /** Garbage that waits to rise, oldest first. */
  readonly incoming: readonly Attack[];
  /** The seat last attacked, and at first the player's own. */
  readonly target: number;
  /** The played time of the player's last event. */
  readonly time: number;
  /** `order` is how many players went out earlier. */
  readonly out: { readonly reason: Exit; readonly order: number; readonly removedBy?: Remover } | null;
  /** `lostAt` is a wall time, or null while nothing is amiss. `losses` leaves out those that a server caused. */
  readonly connection: { readonly lostAt: number | null; readonly losses: number };
  readonly conduct: Conduct;
}

/** A pause that ends by itself. */
export interface Wait {
  /** Those whose connections it is for. With none, it is the countdown that follows. */
  readonly players: readonly string[];
  /** A wall time. */
  readonly until: number;
}

/** The state of a match. It is plain JSON. */
export interface Match {
  readonly version: Version;
  readonly settings: Settings;
  readonly rules: RuleSet;
  readonly status: Status;
  readonly players: readonly Player[];
  /** The invited names whose invitations stand. */
  readonly kept: readonly string[];
  readonly seatsGiven: number;
  readonly stonesDealt: number;
  /** The latest played time of any event. */
  readonly time: number;
  /** The played time at which the countdown ends and play begins. */
  readonly beginsAt: number;
  /** The wall time of `MatchStarted`, once that is recorded. No decision reads it. */
  readonly startedAt: string | null;
  readonly wait: Wait | null;
  readonly ending: Ending | null;
  readonly rulings: Rulings;
  /** It was awarded in an empty lobby, so a seat is held only by whom a standing ruling names. */
  readonly seatedByRuling: boolean;
  readonly abandonedFor: string | null;
  readonly disputes: PersistentList<Dispute>;
}

export function newMatch(settings: Settings, version: Version): Match {
  return {
    version,
    settings,
    rules: ruleSets[settings.rules],
    status: 'waiting',
    players: [],
    kept: settings.invited,
    seatsGiven: settings.invited.length,
    stonesDealt: 0,
    time: 0,
    beginsAt: settings.countdownMs,
    startedAt: null,
    wait: null,
    ending: null,
    rulings: { round: null, set: null },
    seatedByRuling: false,
    abandonedFor: null,
    disputes: emptyList,
  };
}

/** Before it is hosted, a match has no seats. */
export const unhosted: Match = newMatch(withContest(basicSettings({ type: 'HostMatch', players: 0 }), {}), versions[2]);

export function newPlayer({ width, height }: Settings, name: string, seat: number): Player {
  return {
    name,
    seat,
    field: { width, height, rows: [] },
    falling: null,
    number: 0,
    queue: '',
    hold: null,
    holdUsed: false,
    score: 0,
    lines: 0,
    streak: 0,
    difficult: false,
    locks: 0,
    attack: 0,
    incoming: [],
    target: seat,
    time: 0,
    out: null,
    connection: { lostAt: null, losses: 0 },
    conduct: freshConduct,
  };
}

export function playerNamed(match: Match, name: string): Player | undefined {
  return match.players.find(player => player.name === name);
}

/** Those for whom a seat is kept, and who are not in it. */
export function awaited(match: Match): string[] {
  return match.kept.filter(name => !playerNamed(match, name));
}

export function isUnderWay({ status }: Match): boolean {
  return status === 'playing' || status === 'paused';
}

export function living(match: Match): Player[] {
  return match.players.filter(player => !player.out);
}

/** Whether players attack each other. */
export function isBattle(match: Match): boolean {
  return match.settings.garbage && match.players.length > 1;
}

export function endsAt({ beginsAt, settings }: Match): number {
  return beginsAt + (settings.timeLimitMs ?? Infinity);
}
