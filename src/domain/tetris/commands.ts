import type { Command } from '../decider.js';
import type { OfficialCommand } from '../officials.js';
import type { Disconnection } from './events.js';
import type { RulesName } from './rule-set.js';

export interface HostMatch {
  readonly type: 'HostMatch';
  readonly players: number;
  readonly rules?: RulesName;
  readonly tickMs?: number;
  readonly lockDelayMs?: number;
  readonly countdownMs?: number;
  readonly timeLimitMs?: number;
  readonly garbage?: boolean;
  readonly width?: number;
  readonly height?: number;
  readonly seed?: number | string;
  readonly firstTo?: number;
  readonly invited?: readonly string[];
  readonly lineGoal?: number;
  readonly level?: number;
  readonly title?: string;
  readonly league?: string;
  readonly place?: string;
  readonly pauseOnDisconnect?: boolean;
}

/** An official gives the round, or the whole set, to a player. */
export interface AwardMatch {
  readonly type: 'AwardMatch';
  readonly player: string;
  readonly by: string;
  readonly reason: string;
  readonly set?: boolean;
  /** The number of the open dispute that this settles. */
  readonly dispute?: number;
}

export const directions = ['cw', 'ccw'] as const;
export type Direction = (typeof directions)[number];

/** What a key does. */
export type Move =
  | { readonly type: 'MoveLeft' | 'MoveRight' | 'MoveDown' | 'HardDrop' | 'Hold' }
  | { readonly type: 'Rotate'; readonly direction?: Direction };

export type Input = Move & {
  readonly player: string;
  /** The number of the falling stone that it is meant for. */
  readonly stone?: number;
  /** The played time at which the key was pressed. */
  readonly time?: number;
};

const moves = new Set(['MoveLeft', 'MoveRight', 'MoveDown', 'HardDrop', 'Hold', 'Rotate']);

/** A damaged history is replayed too, and its command may have no body. */
export function isInput(command: Command | undefined): command is Input {
  return moves.has(command?.type ?? '');
}

export type TetrisCommand =
  | HostMatch
  | { readonly type: 'JoinMatch' | 'LeaveMatch' | 'RequestStones'; readonly player: string }
  | { readonly type: 'StartMatch' | 'PauseMatch' | 'ResumeMatch' }
  | Input
  | AwardMatch
  | OfficialCommand;

/** What a server has seen of the players' connections. `now` is its wall time, in milliseconds since 1970. */
export type ConnectionCommand = { readonly now: number } & (
  | {
      readonly type: 'ReportDisconnect';
      readonly player: string;
      readonly cause: Disconnection;
      readonly silentMs: number;
    }
  | { readonly type: 'ReportReconnect'; readonly player: string; readonly steadyMs: number }
  | { readonly type: 'ReportRestart'; readonly silentMs: number }
  | { readonly type: 'EndWait' }
);

/** What only the clock sends. */
export type ClockCommand = { readonly type: 'Tick' } | ConnectionCommand;
