import type { Exit } from '../../domain/tetris/events.js';
import { sameJson } from '../../io/json.js';
import { detailChanges, scoreChanges, type FieldNames, type GameChange } from '../changes.js';
import { count } from '../count.js';
import { describeRuling, losses } from './sentences.js';
import type { PlayerView, TetrisView } from './view.js';

const playerFields: FieldNames<PlayerView> = {
  stones: 'locked stones',
  lines: 'lines',
  level: 'level',
  hold: 'held stone',
  attack: 'attack',
  waitingGarbage: 'waiting garbage',
  rank: 'place',
};

const exits: Readonly<Record<Exit, string>> = { ...losses, left: 'they left', finished: 'they reached the goal' };

export function tetrisChanges(before: TetrisView, after: TetrisView): GameChange[] {
  const names = new Set([...before.players, ...after.players].map(({ name }) => name));
  const players = [...names].flatMap(name => {
    const [was, now] = [before, after].map(({ players }) => players.find(player => player.name === name));
    const scores = scoreChanges({ name, was: was?.score ?? null, now: now?.score ?? null });
    return was && now ? [...playerChanges(was, now), ...scores] : scores;
  });
  const rulings = (['round', 'set'] as const).flatMap((what): GameChange[] => {
    const [was, now] = [before.rulings[what], after.rulings[what]];
    const sentence = now ? describeRuling(now, what) : `The ruling on the ${what} no longer stands.`;
    return sameJson(was, now) ? [] : [{ figure: 'detail', name: null, field: `rulings.${what}`, was, now, sentence }];
  });
  return [...players, ...rulings, ...detailChanges(null, before, after, { winners: 'winners' })];
}

function playerChanges(before: PlayerView, after: PlayerView): GameChange[] {
  const { name, grid, falling, disconnected, out } = after;
  const told = (field: keyof PlayerView, sentence: string): GameChange[] => {
    const [was, now] = [before[field], after[field]];
    return sameJson(was, now) ? [] : [{ figure: 'detail', name, field, was, now, sentence }];
  };
  const rows = grid.filter((row, index) => row !== before.grid[index]).length;
  const isSameStone = falling?.number === before.falling?.number;
  const stone = falling
    ? `${name}'s stone ${falling.number}, ${falling.stone}, ${isSameStone ? 'has moved' : 'is now falling'}.`
    : `${name} has no falling stone now.`;
  return [
    ...told('falling', stone),
    ...told('grid', `${name}'s field differs in ${count(rows, 'row')}.`),
    ...detailChanges(name, before, after, playerFields),
    ...told('disconnected', `${name}'s connection is ${disconnected ? 'lost' : 'back'}.`),
    ...told(
      'out',
      out
        ? `${name} is out: ${after.removedBy ? `the ${after.removedBy} removed them` : exits[out]}.`
        : `${name} is in play again.`,
    ),
  ];
}
