import { refuse, type Refusal } from '../decider.js';
import { catchUp } from './clock.js';
import type { HostMatch } from './commands.js';
import { awaited, playerNamed, type Match } from './match.js';
import { lookAlike } from '../names.js';
import { endIfDecided, type Play } from './play.js';
import { unknownPlayer, unlessStatus } from './refusals.js';
import { basicSettings, checkSettings, withContest } from './settings.js';

export function host(play: Play, command: HostMatch): Refusal | undefined {
  const basic = basicSettings(command);
  const settings = withContest(basic, command);
  const refusal = checkSettings(settings);
  if (refusal) return refusal;
  const { place, pauseOnDisconnect, ...always } = settings;
  const data = { ...always, ...(place !== null && { place }), ...(pauseOnDisconnect && { pauseOnDisconnect }) };
  play.record({ type: 'MatchHosted', data: play.match.version.contests ? data : basic });
  return undefined;
}

export function join(play: Play, player: string): Refusal | undefined {
  const { match } = play;
  const seats = match.settings.players;
  const closed = unlessStatus(match, 'waiting', 'playing', 'paused');
  if (closed) return closed;
  const namesake = match.players.find(({ name }) => isSameName(match, name, player));
  // An invitation may be used twice, as from a second device.
  if (namesake && play.given.sender === `seat:${namesake.seat}`) return undefined;
  if (namesake) {
    return refuse('tetris.duplicate-name', `${namesake.name} has already joined this match. Choose another name.`);
  }
  if (match.players.length === seats) {
    return refuse(
      'tetris.full',
      `The match is full: ${seats === 1 ? 'its one seat is' : `all ${seats} seats are`} taken.`,
    );
  }
  if (match.status !== 'waiting') return refuse('tetris.started', `The match has started without ${player}.`);

  const kept = match.kept.includes(player) ? match.settings.invited.indexOf(player) + 1 : 0;
  const refusal = kept > 0 ? unlessInvited(play, player, kept) : unlessSeatIsOpen(match, player);
  if (refusal) return refusal;

  play.record({ type: 'PlayerJoined', data: { player, seat: kept > 0 ? kept : match.seatsGiven + 1 } });
  return play.match.players.length === seats ? start(play) : undefined;
}

function isSameName({ version }: Match, one: string, other: string): boolean {
  return version.lookAlikesClash ? lookAlike(one, other) : one === other;
}

function unlessInvited({ given: { sender = 'local' } }: Play, player: string, seat: number): Refusal | undefined {
  return ['local', 'host', 'operator', `seat:${seat}`].includes(sender) ? undefined : keptFor(player);
}

function unlessSeatIsOpen(match: Match, player: string): Refusal | undefined {
  const missing = awaited(match);
  const namesake = missing.find(name => lookAlike(name, player));
  if (namesake !== undefined) return keptFor(namesake);
  if (match.players.length + missing.length < match.settings.players) return undefined;
  return refuse('tetris.reserved', `Every free seat is kept for an invited player: ${missing.join(', ')}.`);
}

function keptFor(name: string): Refusal {
  return refuse('tetris.reserved', `This seat is kept for ${name}, who joins with the invitation that the host has.`);
}

export function start(play: Play): Refusal | undefined {
  const refusal = unlessStatus(play.match, 'waiting');
  if (refusal) return refusal;
  if (play.match.players.length === 0) {
    return refuse('tetris.nobody-joined', 'The match cannot start before a player has joined.');
  }
  play.record({ type: 'MatchStarted', data: { time: play.given.time } });
  return undefined;
}

/** Leaving the lobby frees the seat. Leaving later keeps the seat and the score. */
export function leave(play: Play, player: string): Refusal | undefined {
  const refusal = unlessStatus(play.match, 'waiting', 'playing', 'paused');
  if (refusal) return refusal;
  const isAwaited = play.match.status === 'waiting' && play.match.kept.includes(player);
  if (!isAwaited && !playerNamed(play.match, player)) return unknownPlayer(play.match, player);

  catchUp(play);
  if (play.match.status === 'over' || playerNamed(play.match, player)?.out) return undefined;
  const { time, sender } = play.given;
  const removed = play.match.version.recordsRemovals && (sender === 'host' || sender === 'operator');
  play.record({ type: 'PlayerLeft', data: { player, time, ...(removed && { removedBy: sender }) } });
  if (play.match.status !== 'waiting') endIfDecided(play, time);
  return undefined;
}
