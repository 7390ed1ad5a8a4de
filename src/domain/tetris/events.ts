import { eventTypes } from '../decider.js';
import { officialEvents, type OfficialEvent } from '../officials.js';
import type { Spin } from './rule-set.js';
import type { BasicSettings, Contest, Hosting } from './settings.js';
import type { Cell } from './stones.js';

/** How the points of a lock came about: (`base`, times 1.5 if back-to-back, plus both bonuses) times `level`. */
export interface Award {
  readonly points: number;
  readonly spin: Spin;
  readonly base: number;
  readonly level: number;
  readonly backToBack: boolean;
  /** How many clearing locks came directly before this one. */
  readonly combo: number;
  readonly comboBonus: number;
  readonly perfectBonus: number;
  /** The rows of garbage that it is worth. */
  readonly attack: number;
}

export type Loss = 'block-out' | 'lock-out' | 'top-out';
export type Ending = 'all-out' | 'last-standing' | 'time-limit' | 'line-goal' | 'awarded';
/** Why a player no longer plays. */
export type Exit = Loss | 'left' | 'finished';
export type Remover = 'host' | 'operator';
/** How a connection was lost: it closed, it fell silent, or its server stopped. */
export const disconnectionCauses = ['dropped', 'stalled', 'server'] as const;
export type Disconnection = (typeof disconnectionCauses)[number];

interface EventOf<Type, Data> {
  readonly type: Type;
  readonly data: Readonly<Data>;
}

/** `time` is the played time at which it happened, which may be earlier than the command that recorded it. */
type Deed<Type, Data = unknown> = EventOf<Type, { player: string; time: number } & Data>;

/** What happens to one player. `x` and `y` place the bottom-left corner of the stone's box. */
export type PlayerEvent =
  | Deed<'StoneSpawned', { stone: string; number: number; from: 'queue' | 'hold'; x: number; y: number }>
  | Deed<'StoneShifted', { columns: number }>
  | Deed<'StoneRotated', { rotation: number; x: number; y: number; kick: number }>
  | Deed<'StoneFell', { rows: number }>
  | Deed<'StoneDropped', { drop: 'soft' | 'hard'; rows: number; points: number }>
  | Deed<'StoneHeld', { stone: string }>
  | Deed<'StoneLocked', { stone: string; cells: readonly Cell[] }>
  | Deed<'LinesCleared', { rows: readonly number[] } & Award>
  | Deed<'SpinScored', Award>
  | Deed<'GarbageCancelled', { rows: number }>
  | Deed<'GarbageRose', { holes: readonly number[]; lift: number }>;

/** `since` and `until` are wall times, in milliseconds since 1970. */
export type ConnectionEvent =
  | Deed<'PlayerDisconnected', { cause: Disconnection; since: number }>
  | Deed<'PlayerReconnected', { awayMs: number }>
  | EventOf<'CountdownStarted', { time: number; until: number }>;

export type TetrisEvent =
  | EventOf<'MatchHosted', BasicSettings & Partial<Contest & Hosting> & { rulesVersion?: number }>
  | EventOf<'PlayerJoined', { player: string; seat: number }>
  | EventOf<'MatchStarted', { time: number }>
  | EventOf<'MatchPaused', { time: number; waitsFor?: readonly string[]; until?: number }>
  | EventOf<'MatchResumed', { time: number }>
  | EventOf<'StonesDealt', { stones: readonly string[] }>
  | PlayerEvent
  | ConnectionEvent
  | Deed<'GarbageSent', { to: string; rows: number; hole: number }>
  | Deed<'PlayerToppedOut', { reason: Loss }>
  | Deed<'PlayerFinished'>
  | Deed<'PlayerLeft', { removedBy?: Remover }>
  | EventOf<'MatchAwarded', { player: string; by: string; reason: string; set?: true }>
  | EventOf<'MatchEnded', { reason: Ending; winners: readonly string[]; time: number }>
  | OfficialEvent;

export const tetrisEvents = eventTypes<TetrisEvent>({
  MatchHosted: true,
  PlayerJoined: true,
  PlayerLeft: true,
  MatchStarted: true,
  MatchPaused: true,
  MatchResumed: true,
  PlayerDisconnected: true,
  PlayerReconnected: true,
  CountdownStarted: true,
  StonesDealt: true,
  StoneSpawned: true,
  StoneShifted: true,
  StoneRotated: true,
  StoneFell: true,
  StoneDropped: true,
  StoneHeld: true,
  StoneLocked: true,
  LinesCleared: true,
  SpinScored: true,
  GarbageCancelled: true,
  GarbageSent: true,
  GarbageRose: true,
  PlayerToppedOut: true,
  PlayerFinished: true,
  MatchAwarded: true,
  MatchEnded: true,
  ...officialEvents,
});
