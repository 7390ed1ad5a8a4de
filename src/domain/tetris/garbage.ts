import { drawHole } from './chance.js';
import { raise, type Field } from './field.js';
import { isBattle, living, type Player } from './match.js';
import { fits } from './movement.js';
import { endIfDecided, type Play } from './play.js';
import type { RuleSet } from './rule-set.js';
import type { Placement } from './stones.js';

/** `attacker` is the player as they were before the clear. */
export function attack(play: Play, attacker: Player, rows: number, time: number): void {
  if (!isBattle(play.match)) return;
  const opponents = living(play.match).filter(player => player.name !== attacker.name);
  if (play.match.rules.versus) {
    cancelThenSend(play, attacker, opponents, rows, time);
    return;
  }
  const holes = Array.from({ length: rows }, (_, nth) => drawHole(play, attacker.lines + nth));
  for (const opponent of opponents) push(play, opponent, holes, time);
  endIfDecided(play, time);
}

/** Lets in the garbage that has waited long enough. */
export function admitGarbage(play: Play, name: string, time: number): void {
  const { versus } = play.match.rules;
  if (!versus) return;
  const player = play.player(name);
  const holes = player.incoming
    .filter(waiting => waiting.time + versus.waitMs <= time)
    .flatMap(({ rows, hole }) => Array<number>(rows).fill(hole))
    .slice(0, versus.rowsPerLock);
  if (holes.length === 0) return;
  push(play, player, holes, time);
  endIfDecided(play, time);
}

export function waitingRows({ incoming }: Player): number {
  return incoming.reduce((sum, { rows }) => sum + rows, 0);
}

function cancelThenSend(play: Play, attacker: Player, opponents: readonly Player[], rows: number, time: number): void {
  const player = attacker.name;
  const cancelled = Math.min(rows, waitingRows(attacker));
  if (cancelled > 0) play.record({ type: 'GarbageCancelled', data: { player, rows: cancelled, time } });

  const target = opponents.find(({ seat }) => seat > attacker.target) ?? opponents[0];
  if (!target || cancelled === rows) return;
  const hole = drawHole(play, attacker.lines);
  play.record({ type: 'GarbageSent', data: { player, to: target.name, rows: rows - cancelled, hole, time } });
}

function push(play: Play, { name: player, field, falling }: Player, holes: readonly number[], time: number): void {
  const lift = falling ? liftOf(play.match.rules, field, falling, holes) : 0;
  play.record({ type: 'GarbageRose', data: { player, holes, lift: lift ?? 0, time } });
  if (lift === undefined || field.rows.length + holes.length > field.height) {
    play.record({ type: 'PlayerToppedOut', data: { player, reason: 'top-out', time } });
  }
}

/** How far a stone rides up as the stack rises row by row, or nothing if it is pushed through the ceiling. */
function liftOf(rules: RuleSet, field: Field, at: Placement, holes: readonly number[]): number | undefined {
  let raised = field;
  let lift = 0;
  for (const hole of holes) {
    raised = raise(raised, [hole]);
    if (!fits(rules, raised, at, 0, lift)) lift++;
  }
  return fits(rules, raised, at, 0, lift) ? lift : undefined;
}
