import { z } from 'zod';
import { directions, type ClockCommand, type TetrisCommand } from '../domain/tetris/commands.js';
import { disconnectionCauses, type TetrisEvent } from '../domain/tetris/events.js';
import type { Match } from '../domain/tetris/match.js';
import { rulesNames } from '../domain/tetris/rule-set.js';
import { name, officialCommands, sentence, title, whole } from './fields.js';
import type { Roles, Seats } from './rulebook.js';

const minute = 60_000;

const input = {
  player: name,
  stone: whole(0, Number.MAX_SAFE_INTEGER).optional(),
  time: whole(0, Number.MAX_SAFE_INTEGER).optional(),
};

const wallMs = whole(0, Number.MAX_SAFE_INTEGER);

const hostMatch = z.strictObject({
  type: z.literal('HostMatch'),
  players: whole(1, 16),
  rules: z.enum(rulesNames).optional(),
  tickMs: whole(50, minute).optional(),
  lockDelayMs: whole(0, minute).optional(),
  countdownMs: whole(0, 10 * minute).optional(),
  timeLimitMs: whole(1, 24 * 60 * minute).optional(),
  garbage: z.boolean().optional(),
  width: whole(4, 100).optional(),
  height: whole(4, 100).optional(),
  seed: z.union([z.int(), title]).optional(),
  title: title.optional(),
  league: title.optional(),
});

const laterCommands = [
  ...(['JoinMatch', 'LeaveMatch', 'RequestStones'] as const).map(type =>
    z.strictObject({ type: z.literal(type), player: name }),
  ),
  ...(['StartMatch', 'PauseMatch', 'ResumeMatch', 'Tick'] as const).map(type =>
    z.strictObject({ type: z.literal(type) }),
  ),
  ...(['MoveLeft', 'MoveRight', 'MoveDown', 'HardDrop', 'Hold'] as const).map(type =>
    z.strictObject({ type: z.literal(type), ...input }),
  ),
  z.strictObject({ type: z.literal('Rotate'), ...input, direction: z.enum(directions).optional() }),
  z.strictObject({
    type: z.literal('ReportDisconnect'),
    player: name,
    cause: z.enum(disconnectionCauses),
    now: wallMs,
    silentMs: wallMs,
  }),
  z.strictObject({ type: z.literal('ReportReconnect'), player: name, now: wallMs, steadyMs: wallMs }),
  z.strictObject({ type: z.literal('ReportRestart'), now: wallMs, silentMs: wallMs }),
  z.strictObject({ type: z.literal('EndWait'), now: wallMs }),
  z.strictObject({
    type: z.literal('AwardMatch'),
    player: name,
    by: name,
    reason: sentence,
    set: z.boolean().optional(),
    dispute: whole(1, Number.MAX_SAFE_INTEGER).optional(),
  }),
  ...officialCommands,
] as const;

export const tetrisSchemasVersion1 = [hostMatch, ...laterCommands];

export const tetrisSchemas = [
  hostMatch.extend({
    firstTo: whole(1, 99).optional(),
    invited: z.array(name).max(16).readonly().optional(),
    lineGoal: whole(1, 1000).optional(),
    level: whole(1, 15).optional(),
    place: title.optional(),
    pauseOnDisconnect: z.boolean().optional(),
  }),
  ...laterCommands,
] satisfies z.ZodType<TetrisCommand | ClockCommand>[];

export const tetrisRoles: Roles<TetrisCommand | ClockCommand> = {
  HostMatch: ['guest'],
  JoinMatch: ['guest', 'host'],
  LeaveMatch: ['player', 'host'],
  StartMatch: ['host'],
  PauseMatch: ['host'],
  ResumeMatch: ['host'],
  RequestStones: ['player', 'host'],
  MoveLeft: ['player'],
  MoveRight: ['player'],
  MoveDown: ['player'],
  HardDrop: ['player'],
  Hold: ['player'],
  Rotate: ['player'],
  Tick: ['clock'],
  ReportDisconnect: ['clock'],
  ReportReconnect: ['clock'],
  ReportRestart: ['clock'],
  EndWait: ['clock'],
  OpenDispute: ['player', 'host'],
  ResolveDispute: ['host'],
  AwardMatch: ['host'],
  AbandonGame: ['host'],
};

export const tetrisSeats: Seats<Match, TetrisCommand | ClockCommand, TetrisEvent> = {
  given: event => (event.type === 'PlayerJoined' ? event.data.seat : undefined),
  holder({ players, settings, kept, stonesDealt }, seat) {
    // An invitation lapses once play begins without its holder.
    const invited = stonesDealt === 0 ? kept.find(name => name === settings.invited[seat - 1]) : undefined;
    return players.find(player => player.seat === seat)?.name ?? invited;
  },
  invited: match => match.settings.invited,
  actor: command => {
    if (command.type === 'OpenDispute') return command.by;
    return 'player' in command ? command.player : undefined;
  },
};
