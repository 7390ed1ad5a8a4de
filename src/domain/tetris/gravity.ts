import { hasEnded } from '../history.js';
import { lock } from './lock.js';
import type { Match, Player } from './match.js';
import { room } from './movement.js';
import type { Play } from './play.js';
import { levelOf } from './scoring.js';

/** The clock records faster gravity several rows at a time. */
const shortestFallMs = 50;

/** What time alone does next to a stone: it falls so many rows, or with none it locks. */
export interface Step {
  readonly player: string;
  readonly rows: number;
  readonly time: number;
}

export function msPerRow({ rules, settings }: Match, { lines }: Pick<Player, 'lines'>): number {
  return settings.tickMs ?? rules.gravity[levelOf(rules, lines, settings.level) - 1] ?? Infinity;
}

/** The falls that the clock records in a second, with every seat taken and before any line is cleared. */
export function fallsPerSecond(match: Match): number {
  if (hasEnded(match.status)) return 0;
  return (match.settings.players * 1000) / Math.max(shortestFallMs, msPerRow(match, { lines: 0 }));
}

/** A fall covers as many rows as fit into the time `until`, and by default enough to be worth an event. */
export function nextStep(match: Match, player: Player, until?: number): Step | undefined {
  const { falling, field, name } = player;
  if (!falling) return undefined;
  const { rules, settings, beginsAt } = match;
  const pace = msPerRow(match, player);

  if (!rules.lockDelay) {
    const lastBeat = falling.since - ((falling.since - beginsAt) % pace);
    return { player: name, rows: room(rules, field, falling, 1), time: lastBeat + pace };
  }
  const wanted = until === undefined ? Math.ceil(shortestFallMs / pace) : Math.floor((until - falling.since) / pace);
  const rows = room(rules, field, falling, Math.max(wanted, 1));
  if (rows > 0) return { player: name, rows, time: falling.since + rows * pace };
  const spent = (falling.resets ?? 0) >= rules.lockDelay.resets;
  return { player: name, rows, time: falling.since + (spent ? 0 : (settings.lockDelayMs ?? 0)) };
}

export function takeStep(play: Play, { player, rows, time }: Step): void {
  if (rows === 0) lock(play, player, time);
  else play.record({ type: 'StoneFell', data: { player, rows, time } });
}

/** Brings one player's stone to exactly where it is at a time. */
export function fallUntil(play: Play, name: string, time: number): void {
  for (;;) {
    const step = nextStep(play.match, play.player(name), time);
    if (!step || step.time > time) return;
    takeStep(play, step);
  }
}
