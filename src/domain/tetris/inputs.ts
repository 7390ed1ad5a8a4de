import type { Input, Move } from './commands.js';
import { fallUntil } from './gravity.js';
import { lock, spawn } from './lock.js';
import type { Falling, Player } from './match.js';
import { fits, isResting, room, turn } from './movement.js';
import type { Play } from './play.js';

/** Applies gravity up to the moment of the input, then the input. Tells whether the input itself did anything. */
export function applyInput(play: Play, input: Input, now: number): boolean {
  const earliest = Math.max(now - play.match.rules.trailMs, play.player(input.player).time);
  const time = Math.max(earliest, Math.min(input.time ?? now, now));
  fallUntil(play, input.player, time);

  const player = play.player(input.player);
  if (!player.falling || (input.stone ?? player.number) !== player.number) return false;
  const recorded = play.events.length;
  move(play, player, player.falling, input, time);
  // A stone that has used its last reset locks now, not when the clock gets here.
  fallUntil(play, input.player, time);
  return play.events.length > recorded;
}

function move(play: Play, { name: player, field, hold, holdUsed }: Player, at: Falling, key: Move, time: number): void {
  const { rules } = play.match;
  const dropBy = (rows: number, drop: 'soft' | 'hard'): void => {
    if (rows > 0)
      play.record({ type: 'StoneDropped', data: { player, drop, rows, points: rows * rules.drops[drop], time } });
  };

  switch (key.type) {
    case 'MoveLeft':
    case 'MoveRight': {
      const columns = key.type === 'MoveLeft' ? -1 : 1;
      if (fits(rules, field, at, columns)) play.record({ type: 'StoneShifted', data: { player, columns, time } });
      return;
    }
    case 'Rotate': {
      const turned = turn(rules, field, at, key.direction ?? 'cw');
      if (!turned) return;
      const { rotation, x, y, kick } = turned;
      if (y > at.y && at.lifts === rules.lockDelay?.lifts) return;
      play.record({ type: 'StoneRotated', data: { player, rotation, x, y, kick, time } });
      return;
    }
    case 'MoveDown':
      if (!isResting(rules, field, at)) dropBy(1, 'soft');
      else if (!rules.lockDelay) lock(play, player, time);
      return;
    case 'HardDrop':
      dropBy(room(rules, field, at), 'hard');
      lock(play, player, time);
      return;
    case 'Hold':
      if (holdUsed || !rules.hold) return;
      play.record({ type: 'StoneHeld', data: { player, stone: at.stone, time } });
      spawn(play, player, time, hold);
  }
}
