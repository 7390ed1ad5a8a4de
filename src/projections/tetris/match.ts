import { hasEnded } from '../../domain/history.js';
import { entriesOf } from '../../domain/persistent-list.js';
import { caveatsOf } from '../../domain/tetris/conduct.js';
import { waitedFor } from '../../domain/tetris/connections.js';
import { formatField } from '../../domain/tetris/field.js';
import { waitingRows } from '../../domain/tetris/garbage.js';
import { msPerRow } from '../../domain/tetris/gravity.js';
import { awaited, type Match, type Player } from '../../domain/tetris/match.js';
import { room, visibleRows } from '../../domain/tetris/movement.js';
import { leaders, rankOf } from '../../domain/tetris/ranking.js';
import { levelOf } from '../../domain/tetris/scoring.js';
import { hasLevels } from '../../domain/tetris/settings.js';
import { bottomOf, cellsOf, leftOf, type Stone, type Stones } from '../../domain/tetris/stones.js';
import type { StreamPosition } from '../projection.js';
import type { PlayerView, StoneView, TetrisView } from './view.js';

export function viewMatch(match: Match, position: StreamPosition): TetrisView {
  const { rules, status, time, beginsAt } = match;
  const { players: seats, ...settings } = match.settings;
  const players = match.players.map(player => viewPlayer(match, player));
  const playedMs = Math.max(0, time - beginsAt);
  return {
    // Not the spread first: Node 20 adds keys to a leading spread many times more slowly.
    kind: 'tetris',
    ...position,
    status,
    ...settings,
    seats,
    visibleRows: visibleRows(rules, settings.height),
    previews: rules.previews,
    hasHold: rules.hold,
    stones: viewStones(rules.stones),
    startedAt: match.startedAt,
    time,
    startsInMs: hasEnded(status) ? 0 : Math.max(0, beginsAt - time),
    playedMs,
    timeLeftMs: settings.timeLimitMs === null ? null : Math.max(0, settings.timeLimitMs - playedMs),
    wait: match.wait && { players: waitedFor(match), leftMs: Math.max(0, match.wait.until - Date.parse(position.at)) },
    players,
    awaited: status === 'waiting' ? awaited(match) : [],
    absent: awaited(match),
    ranking: players.toSorted((a, b) => a.rank - b.rank).map(player => player.name),
    ending: match.ending,
    winners: status === 'over' ? leaders(match) : [],
    rulings: match.rulings,
    abandonedFor: match.abandonedFor,
    disputes: entriesOf(match.disputes),
  };
}

function viewPlayer(match: Match, player: Player): PlayerView {
  const { rules } = match;
  const { name, seat, score, lines, field, falling, number, hold, locks, attack, out } = player;
  const playedMs = (out ? player.time : match.time) - match.beginsAt;
  const rate = (count: number, perMs: number): number =>
    playedMs > 0 ? Math.round((100 * count * perMs) / playedMs) / 100 : 0;
  return {
    name,
    seat,
    rank: rankOf(match, player),
    score,
    lines,
    level: hasLevels(rules) ? levelOf(rules, lines, match.settings.level) : null,
    msPerRow: msPerRow(match, player),
    toppedOut: out !== null && out.reason !== 'left' && out.reason !== 'finished',
    out: out?.reason ?? null,
    removedBy: out?.removedBy ?? null,
    disconnected: player.connection.lostAt !== null,
    caveats: caveatsOf(match, player),
    finishedMs: out?.reason === 'finished' ? playedMs : null,
    grid: formatField(field),
    falling: falling && {
      stone: falling.stone,
      number,
      rotation: falling.rotation,
      cells: cellsOf(rules.stones, falling),
    },
    ghost:
      falling && rules.ghost ? cellsOf(rules.stones, { ...falling, y: falling.y - room(rules, field, falling) }) : null,
    next: Array.from(player.queue.slice(0, rules.previews)),
    hold,
    canHold: rules.hold && falling !== null && !player.holdUsed,
    combo: rules.combo.points > 0 ? Math.max(0, player.streak - 1) : 0,
    backToBack: player.difficult,
    waitingGarbage: waitingRows(player),
    stones: locks,
    attack,
    stonesPerSecond: rate(locks, 1000),
    attackPerMinute: rate(attack, 60_000),
  };
}

const stoneViews = new WeakMap<Stones, TetrisView['stones']>();

function viewStones(stones: Stones): TetrisView['stones'] {
  const views =
    stoneViews.get(stones) ??
    Object.fromEntries(Object.entries(stones).map(([letter, stone]) => [letter, viewStone(stone)]));
  stoneViews.set(stones, views);
  return views;
}

function viewStone({ colour, rgb, rotations: [cells = []] }: Stone): StoneView {
  const left = leftOf(cells);
  const bottom = bottomOf(cells);
  return { colour, rgb, cells: cells.map(([x, y]) => [x - left, y - bottom]) };
}
