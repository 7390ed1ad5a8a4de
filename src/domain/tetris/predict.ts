import type { Input } from './commands.js';
import { evolve } from './evolve.js';
import { fallUntil } from './gravity.js';
import { applyInput } from './inputs.js';
import { endsAt, playerNamed, type Match } from './match.js';
import { Play } from './play.js';

/**
 * The match as a player should see it at played time `now`, ahead of the server: the `confirmed` state, then their
 * `pending` inputs, each at its own `time`, then gravity. Call it afresh for every frame. Only that player changes,
 * because the others' inputs are not known.
 */
export function predict(confirmed: Match, name: string, pending: readonly Input[], now: number): Match {
  if (confirmed.status !== 'playing' || !playerNamed(confirmed, name)) return confirmed;
  const limit = endsAt(confirmed);
  const time = Math.min(now, limit);

  const play = new Play(confirmed, { time, draw: () => 0 });
  for (const input of pending) {
    const pressed = input.time ?? now;
    if (pressed < limit) applyInput(play, input, pressed);
  }
  fallUntil(play, name, time);

  // Only the server knows the next deal, so the prediction stops short of it.
  const unknown = play.events.findIndex(event => event.type === 'StonesDealt');
  const own = playerNamed(unknown < 0 ? play.match : play.events.slice(0, unknown).reduce(evolve, confirmed), name);
  const players = confirmed.players.map(player => (own && player.name === name ? own : player));
  return { ...confirmed, players, time: Math.max(confirmed.time, time) };
}
