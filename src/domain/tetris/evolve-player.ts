import { changedPlayer, changedStone } from './changed.js';
import { afterLock } from './conduct.js';
import type { PlayerEvent } from './events.js';
import { fill, raise, removeRows, type Field } from './field.js';
import type { Attack, Falling, Player } from './match.js';
import { isResting } from './movement.js';
import type { RuleSet } from './rule-set.js';
import { rewardFor } from './scoring.js';
import { bottomOf, shapeOf } from './stones.js';

export function evolvePlayer(rules: RuleSet, player: Player, event: PlayerEvent): Player {
  const { field, falling } = player;
  const { time } = event.data;

  switch (event.type) {
    case 'StoneSpawned': {
      const { stone, number, from, x, y } = event.data;
      const appeared = {
        stone,
        rotation: 0,
        x,
        y,
        since: time,
        kick: null,
        lowest: field.height,
        resets: null,
        lifts: 0,
      };
      const queue = from === 'queue' ? player.queue.slice(1) : player.queue;
      return changedPlayer(player, { time, number, queue, falling: arrive(rules, field, appeared) });
    }
    case 'StoneShifted': {
      if (!falling) return player;
      const shifted = changedStone(falling, { x: falling.x + event.data.columns, kick: null });
      return changedPlayer(player, { time, falling: steer(rules, field, falling, shifted, time) });
    }
    case 'StoneRotated': {
      if (!falling) return player;
      const { rotation, x, y, kick } = event.data;
      return changedPlayer(player, {
        time,
        falling: steer(rules, field, falling, changedStone(falling, { rotation, x, y, kick }), time),
      });
    }
    case 'StoneFell':
    case 'StoneDropped': {
      if (!falling) return player;
      const lower = changedStone(falling, { y: falling.y - event.data.rows, since: time, kick: null });
      const score = player.score + (event.type === 'StoneDropped' ? event.data.points : 0);
      return changedPlayer(player, { time, score, falling: arrive(rules, field, lower) });
    }
    case 'StoneHeld':
      return changedPlayer(player, { time, falling: null, hold: event.data.stone, holdUsed: true });
    case 'StoneLocked': {
      const filled = fill(field, event.data.cells, event.data.stone);
      return changedPlayer(player, {
        time,
        field: filled,
        falling: null,
        holdUsed: false,
        locks: player.locks + 1,
        streak: 0,
        conduct: afterLock(player.conduct, time),
      });
    }
    case 'LinesCleared': {
      const { rows, points, spin, combo, attack } = event.data;
      return changedPlayer(player, {
        field: removeRows(field, rows),
        score: player.score + points,
        lines: player.lines + rows.length,
        streak: combo + 1,
        difficult: rewardFor(rules, spin, rows.length).difficult ?? false,
        attack: player.attack + attack,
      });
    }
    case 'SpinScored':
      return changedPlayer(player, { score: player.score + event.data.points });
    case 'GarbageCancelled':
      return changedPlayer(player, { incoming: withoutOldest(player.incoming, event.data.rows) });
    case 'GarbageRose': {
      const { holes, lift } = event.data;
      return changedPlayer(player, {
        field: raise(field, holes),
        falling: falling && changedStone(falling, { y: falling.y + lift }),
        incoming: withoutOldest(player.incoming, holes.length),
      });
    }
  }
}

/** A shift or turn on the ground, onto it or off it starts the wait anew. One in the air leaves gravity alone. */
function steer(rules: RuleSet, field: Field, from: Falling, to: Falling, time: number): Falling {
  if (!rules.lockDelay) return to;
  const since = isResting(rules, field, from) || isResting(rules, field, to) ? time : from.since;
  const resets = from.resets === null ? null : from.resets + 1;
  return arrive(rules, field, changedStone(to, { since, resets, lifts: from.lifts + (to.y > from.y ? 1 : 0) }));
}

/** A new lowest row restores every reset and lift, and touching down starts the count of resets. */
function arrive(rules: RuleSet, field: Field, at: Falling): Falling {
  if (!rules.lockDelay) return at;
  const bottom = at.y + bottomOf(shapeOf(rules.stones, at));
  const arrived = bottom < at.lowest ? changedStone(at, { lowest: bottom, resets: null, lifts: 0 }) : at;
  return changedStone(arrived, { resets: arrived.resets ?? (isResting(rules, field, at) ? 0 : null) });
}

function withoutOldest(incoming: readonly Attack[], rows: number): Attack[] {
  let left = rows;
  return incoming.flatMap(attack => {
    const taken = Math.min(left, attack.rows);
    left -= taken;
    return taken < attack.rows ? [{ ...attack, rows: attack.rows - taken }] : [];
  });
}
