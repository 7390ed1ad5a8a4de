// Played time stands still in a pause, so a wait is measured in wall time, which the server states in each command.
import { catchUp } from './clock.js';
import type { ConnectionCommand } from './commands.js';
import type { Disconnection } from './events.js';
import { isUnderWay, living, playerNamed, type Match } from './match.js';
import type { Play } from './play.js';

/** Audits decide stored commands with these, so a change to one is a new version of the rules. */
export const waiting = { forPlayerMs: 30_000, countdownMs: 3000, timesForPlayer: 2 } as const;

/** A report that is late, or that another server has made already, causes nothing. */
export function decideConnection(play: Play, command: ConnectionCommand): void {
  if (!isUnderWay(play.match)) return;
  const { now } = command;
  switch (command.type) {
    case 'ReportDisconnect':
      return disconnect(play, command);
    case 'ReportRestart':
      return restart(play, now, command.silentMs);
    case 'ReportReconnect': {
      const player = playerNamed(play.match, command.player);
      if (!player || player.out || player.connection.lostAt === null) return;
      const { steadyMs } = command;
      const awayMs = Math.max(0, now - steadyMs - player.connection.lostAt);
      play.record({ type: 'PlayerReconnected', data: { player: player.name, awayMs, time: timeAgo(play, steadyMs) } });
      return endWait(play, now);
    }
    case 'EndWait':
      return endWait(play, now);
  }
}

/** Those for whom a paused match waits. Nobody, once it counts down. */
export function waitedFor(match: Match): string[] {
  return living(match)
    .filter(({ name, connection }) => connection.lostAt !== null && match.wait?.players.includes(name))
    .map(({ name }) => name);
}

/** Whether `EndWait` would cause something. */
export function isWaitOver(match: Match, now: number): boolean {
  const { wait, status } = match;
  if (wait === null || status !== 'paused') return false;
  return now >= wait.until || (wait.players.length > 0 && waitedFor(match).length === 0);
}

function disconnect(play: Play, report: Extract<ConnectionCommand, { type: 'ReportDisconnect' }>): void {
  const { player: name, cause, now, silentMs } = report;
  const player = playerNamed(play.match, name);
  if (!player || player.out || player.connection.lostAt !== null) return;
  recordLoss(play, name, cause, now, silentMs);
  if (cause === 'server' || player.connection.losses < waiting.timesForPlayer) waitFor(play, [name], now);
}

function restart(play: Play, now: number, silentMs: number): void {
  const players = living(play.match);
  for (const { name, connection } of players) {
    if (connection.lostAt === null) recordLoss(play, name, 'server', now, silentMs);
  }
  const names = players.map(({ name }) => name);
  waitFor(play, names, now);
}

function recordLoss(play: Play, player: string, cause: Disconnection, now: number, silentMs: number): void {
  const since = now - silentMs;
  // Most of an outage is no part of played time.
  const time = cause === 'server' ? play.match.time : timeAgo(play, silentMs);
  play.record({ type: 'PlayerDisconnected', data: { player, cause, since, time } });
}

function timeAgo({ match, given }: Play, ms: number): number {
  return match.status === 'paused' ? given.time : Math.max(0, given.time - ms);
}

/** A pause that the host made stays the host's to end. */
function waitFor(play: Play, names: readonly string[], now: number): void {
  const { settings, status, wait } = play.match;
  if (!settings.pauseOnDisconnect || (status === 'paused' && wait === null)) return;
  catchUp(play);
  const inPlay = names.filter(name => !play.player(name).out);
  if (!isUnderWay(play.match) || inPlay.length === 0) return;
  const waitsFor = [...new Set([...waitedFor(play.match), ...inPlay])];
  const until = now + waiting.forPlayerMs;
  play.record({ type: 'MatchPaused', data: { time: play.given.time, waitsFor, until } });
}

/** A wait gives way to a countdown, and that to play. */
function endWait(play: Play, now: number): void {
  if (!isWaitOver(play.match, now)) return;
  const { time } = play.given;
  if (play.match.wait?.players.length === 0) return play.record({ type: 'MatchResumed', data: { time } });
  play.record({ type: 'CountdownStarted', data: { time, until: now + waiting.countdownMs } });
}
