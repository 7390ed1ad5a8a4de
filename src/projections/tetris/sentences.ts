import type { RecordedCommand } from '../../domain/history.js';
import { waitedFor, waiting } from '../../domain/tetris/connections.js';
import type { Award, Disconnection, Ending, Loss, TetrisEvent } from '../../domain/tetris/events.js';
import { playerNamed, type Match } from '../../domain/tetris/match.js';
import type { Spin } from '../../domain/tetris/rule-set.js';
import type { Ruling, Rulings } from '../../domain/tetris/rulings.js';
import { hasLevels, withContest, type Settings } from '../../domain/tetris/settings.js';
import { count } from '../count.js';
import { describeOfficial } from '../official-sentences.js';

const mostNamed = 3;
const clears = ['', 'single', 'double', 'triple', 'four lines'];
const spins: Readonly<Record<Spin, string>> = { none: '', mini: 'mini T-spin', full: 'T-spin' };
const rotations = ['back to its first position', 'to a quarter turn', 'to a half turn', 'to three quarters of a turn'];

export const losses: Readonly<Record<Loss, string>> = {
  'block-out': 'there is no room for the next stone',
  'lock-out': 'a stone locked above the visible field',
  'top-out': 'garbage pushed the stack through the top',
};

const endings: Readonly<Record<Ending, string>> = {
  'all-out': 'Everyone is out',
  'last-standing': 'One player is left',
  'time-limit': 'Time is up',
  'line-goal': 'The race is over',
  awarded: 'The ruling ends the match',
};

/** Each follows "Ann's connection". */
export const disconnections: Readonly<Record<Disconnection, string>> = {
  dropped: 'dropped',
  stalled: 'stalled',
  server: 'was lost with the server',
};

export function describeTetris(event: TetrisEvent & { readonly command?: RecordedCommand }, before: Match): string {
  const sender = event.command?.sender;
  const by = sender === 'host' || sender === 'operator' ? ` by the ${sender}` : '';
  switch (event.type) {
    case 'MatchHosted':
      return describeSettings(withContest(event.data, event.data));
    case 'PlayerJoined':
      if (before.seatedByRuling) return `${event.data.player} is put in seat ${event.data.seat} by the ruling.`;
      if (by) return `${event.data.player} is put in seat ${event.data.seat}${by}.`;
      return `${event.data.player} joins in seat ${event.data.seat}.`;
    case 'PlayerLeft': {
      // Version 1 of the rules records only who sent the command.
      const { player, removedBy = sender } = event.data;
      if (removedBy === 'host' || removedBy === 'operator') return `${player} is removed by the ${removedBy}.`;
      if (!playerNamed(before, player)) return `The invitation of ${player} is given up.`;
      return `${player} leaves the ${before.status === 'waiting' ? 'lobby' : 'match'}.`;
    }
    case 'PlayerFinished':
      return `${event.data.player} reaches the goal in ${seconds(event.data.time - before.beginsAt)}.`;
    case 'MatchStarted': {
      const { countdownMs } = before.settings;
      return `The match ${by ? `is started${by}` : 'starts'}${countdownMs > 0 ? ` with a countdown of ${seconds(countdownMs)}` : ''}.`;
    }
    case 'MatchPaused': {
      const { waitsFor } = event.data;
      if (!waitsFor) return `The match is paused${by}.`;
      return `The match waits up to ${seconds(waiting.forPlayerMs)} for ${waitsFor.join(' and ')}.`;
    }
    case 'PlayerDisconnected':
      return `${event.data.player}'s connection ${disconnections[event.data.cause]}.`;
    case 'PlayerReconnected':
      return `${event.data.player} is back after ${roughSeconds(event.data.awayMs)}.`;
    case 'CountdownStarted': {
      const missing = waitedFor(before).join(' and ');
      return `Play resumes in ${seconds(waiting.countdownMs)}${missing && `, without ${missing}`}.`;
    }
    case 'MatchResumed':
      return by ? `The match is resumed${by}.` : 'The match resumes.';
    case 'StonesDealt':
      return `Everyone is dealt ${event.data.stones.join(' ')}.`;
    case 'StoneSpawned': {
      const { player, stone, number, from } = event.data;
      return `${player} gets ${stone}${from === 'hold' ? ' from hold' : ''} as stone ${number}.`;
    }
    case 'StoneShifted':
      return `${event.data.player} moves ${event.data.columns < 0 ? 'left' : 'right'}.`;
    case 'StoneRotated': {
      const { player, rotation, kick } = event.data;
      return `${player} turns the stone ${rotations[rotation]}${kick > 0 ? `, with kick ${kick}` : ''}.`;
    }
    case 'StoneFell':
      return `${event.data.player}'s stone falls ${count(event.data.rows, 'row')}.`;
    case 'StoneDropped': {
      const { player, drop, rows, points } = event.data;
      return `${player} ${drop}-drops ${count(rows, 'row')}${points > 0 ? ` for ${count(points, 'point')}` : ''}.`;
    }
    case 'StoneHeld':
      return `${event.data.player} holds ${event.data.stone}.`;
    case 'StoneLocked':
      return `${event.data.player}'s ${event.data.stone} locks.`;
    case 'LinesCleared': {
      const { player, rows, points } = event.data;
      const reasons = describeAward(event.data, rows.length, before);
      return `${player} clears ${count(rows.length, 'line')} for ${points} points: ${reasons}.`;
    }
    case 'SpinScored':
      return `${event.data.player} earns ${event.data.points} points: ${describeAward(event.data, 0, before)}.`;
    case 'GarbageCancelled':
      return `${event.data.player} cancels ${count(event.data.rows, 'row')} of garbage.`;
    case 'GarbageSent':
      return `${event.data.player} sends ${count(event.data.rows, 'row')} of garbage to ${event.data.to}.`;
    case 'GarbageRose':
      return `${event.data.player} takes ${count(event.data.holes.length, 'row')} of garbage.`;
    case 'PlayerToppedOut':
      return `${event.data.player} tops out: ${losses[event.data.reason]}.`;
    case 'MatchAwarded':
      return describeRuling(event.data, event.data.set ? 'set' : 'round');
    case 'MatchEnded': {
      const { reason, winners } = event.data;
      // To play alone beats nobody.
      if (before.players.length === 1 && reason !== 'awarded') return `${endings[reason]}.`;
      return `${endings[reason]}. ${describeWinners(winners)}.`;
    }
    case 'GameAbandoned':
      return `The match is abandoned: ${event.data.reason}`;
    case 'DisputeOpened':
    case 'DisputeResolved':
      return describeOfficial(event);
  }
}

export function describeRuling({ player, by, reason }: Ruling, what: keyof Rulings): string {
  return `${by} awards the ${what} to ${player}: ${reason}`;
}

/** The rulings that stand, a sentence each. */
export function describeRulings({ round, set }: Rulings): string[] {
  return [round && !round.withSet && describeRuling(round, 'round'), set && describeRuling(set, 'set')].filter(
    sentence => typeof sentence === 'string',
  );
}

/** A wide tie is counted, and not listed. */
export function describeWinners(winners: readonly string[]): string {
  if (winners.length > mostNamed) return `${winners.length} players share first place`;
  return `${winners.join(' and ')} ${winners.length === 1 ? 'wins' : 'share first place'}`;
}

/** Such as "T-spin double 1200 x level 3, back-to-back x 1.5". */
export function describeAward(award: Award, lines: number, { rules }: Match): string {
  const { spin, base, level, backToBack, combo, comboBonus, perfectBonus } = award;
  const timesLevel = hasLevels(rules) ? ` x level ${level}` : '';
  const reasons = [`${spins[spin]} ${clears[lines]}`.trim() + ` ${base}${timesLevel}`];
  if (backToBack) reasons.push('back-to-back x 1.5');
  if (comboBonus > 0) reasons.push(`combo ${combo} adds ${comboBonus}${timesLevel}`);
  if (perfectBonus > 0) reasons.push(`perfect clear adds ${perfectBonus}${timesLevel}`);
  return reasons.join(', ');
}

function describeSettings(settings: Settings): string {
  const { rules, players, width, height, garbage, timeLimitMs, seed, lineGoal, level, firstTo, invited } = settings;
  const parts = [`A ${rules} match is hosted for ${count(players, 'player')} on a field of ${width} x ${height}`];
  if (lineGoal !== null) parts.push(`as a race to ${count(lineGoal, 'line')}`);
  if (level !== null && level > 1) parts.push(`from level ${level}`);
  if (settings.place !== null) parts.push(`at ${settings.place}`);
  if (garbage) parts.push('with garbage');
  if (settings.pauseOnDisconnect) parts.push('waiting for lost connections');
  if (timeLimitMs !== null) parts.push(`limited to ${seconds(timeLimitMs)}`);
  if (seed !== null) parts.push(`from seed ${seed}`);
  if (firstTo !== null) parts.push(`in a set that ends at ${count(firstTo, 'win')}`);
  if (invited.length > 0) parts.push(`with ${invited.join(' and ')} invited`);
  return `${parts.join(', ')}.`;
}

/** To a tenth. */
export function roughSeconds(ms: number): string {
  return count(Math.round(ms / 100) / 10, 'second');
}

function seconds(ms: number): string {
  return count(ms / 1000, 'second');
}
