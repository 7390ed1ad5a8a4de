// Every table, counted again from the stored lines. Each game is replayed by itself, and nothing is kept between counts.
import { projectionsWith } from '../../src/games/read-side.js';
import { foldEvents } from '../../src/history/fold.js';
import { nextGameId } from '../../src/history/succession.js';
import { foldBowling } from '../../src/projections/bowling/projection.js';
import { snapshotFold, viewOf } from '../../src/projections/project.js';
import { amendedNames, peopleOn } from '../../src/projections/series/amended-names.js';
import type { EventStore } from '../../src/store/event-store.js';
import { collect } from '../store/sample-stores.js';

export async function replayAll(store: EventStore, asOf = '9999') {
  const games = [];
  for (const game of (await collect(store.games())).flat()) {
    const stored = (await collect(store.read(game, 0))).flat().map(line => JSON.parse(line));
    const events = stored.filter(({ at }) => at <= asOf);
    if (events.length > 0) games.push({ events, view: viewOf(foldEvents(snapshotFold(projectionsWith()), events)) });
  }
  return games;
}

type Games = Awaited<ReturnType<typeof replayAll>>;

const inOrder = (a: string, b: string) => (a < b ? -1 : 1);
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const dayOf = view => view.playedOn ?? view.createdAt.slice(0, 10);
const ofKind = (games: Games, kind: string) =>
  games.filter(({ view }) => view.kind === kind && view.status !== 'abandoned');

function grouped<Value>(rows: { key: string; value: Value }[]) {
  const keys = [...new Set(rows.map(({ key }) => key))].sort(inOrder);
  return keys.map(key => ({ key, values: rows.filter(row => row.key === key).map(({ value }) => value) }));
}

export const summaryFigures = ({ game, kind, status, revision, league, date, openDisputes, players }) => ({
  game,
  kind,
  status,
  revision,
  league,
  date,
  openDisputes,
  players: players.map(({ name, score }) => [name, score]),
});

export function recountList(games: Games) {
  const place = view => `${dayOf(view)} ${view.createdAt} ${view.game}`;
  return games
    .map(({ view }) => view)
    .sort((a, b) => inOrder(place(b), place(a)))
    .map(view =>
      summaryFigures({
        ...view,
        date: dayOf(view),
        openDisputes: view.disputes.filter(({ status }) => status === 'open').length,
        players: view.bowlers ?? view.players,
      }),
    );
}

export const standingsFigures = ({ bowlers, players }) => ({
  bowlers: bowlers
    .map(({ name, games, pins, highGame, strikes, spares }) => ({ name, games, pins, highGame, strikes, spares }))
    .sort((a, b) => inOrder(a.name, b.name)),
  players: players
    .map(({ name, matches, wins, bestScore }) => ({ name, matches, wins, bestScore }))
    .sort((a, b) => inOrder(a.name, b.name)),
});

/** `games` are those that are not hidden, and `stored` the ids of all, since a night goes on past a hidden game. */
export function recountStandings(
  games: Games,
  stored: string[],
  { league, from = '' }: { league?: string; from?: string },
) {
  const counted = (kind: string) =>
    ofKind(games, kind)
      .map(({ view }) => view)
      .filter(view => view.status === 'over' && dayOf(view) >= from && (!league || view.league === league));

  const next = new Map(stored.map(game => [game, nextGameId(game)]));
  const lines = counted('bowling').flatMap(({ game, bowlers }) => {
    const night = nightOf(game, next).flatMap(id => games.filter(({ view }) => view.game === id));
    const names = amendedNames(night.map(({ events }) => peopleOn(foldBowling(events, () => {}).lines)));
    return bowlers
      .filter(({ personal }) => personal)
      .map(line => ({ key: names.get(line.name) ?? line.name, value: line }));
  });
  const marks = (all, mark: string) =>
    all.flatMap(({ frames }) => frames.flatMap(({ boxes }) => boxes)).filter(box => box.mark === mark).length;

  const seats = counted('tetris').flatMap(({ players, winners }) =>
    players.map(({ name, score }) => ({ key: name, value: { score, won: winners.join() === name } })),
  );
  return {
    bowlers: grouped(lines).map(({ key, values }) => ({
      name: key,
      games: values.length,
      pins: sum(values.map(({ score }) => score)),
      highGame: Math.max(...values.map(({ score }) => score)),
      strikes: marks(values, 'X'),
      spares: marks(values, '/'),
    })),
    players: grouped(seats).map(({ key, values }) => ({
      name: key,
      matches: values.length,
      wins: values.filter(({ won }) => won).length,
      bestScore: Math.max(...values.map(({ score }) => score)),
    })),
  };
}

function nightOf(game: string, next: Map<string, string>) {
  const before = [...next].find(([, after]) => after === game)?.[0];
  if (before) return nightOf(before, next);
  const night = [game];
  while (next.has(next.get(night.at(-1)))) night.push(next.get(night.at(-1)));
  return night;
}

/** What a definition says that its table is. */
export function recountProjection(games: Games, { kind, initial, evolve, rows, total }) {
  const added = ofKind(games, kind).flatMap(({ view, events }) =>
    rows(view, evolve && events.reduce((state, event) => evolve(state, event), initial)),
  );
  return grouped(added).map(({ key, values }) => ({ key, value: total(values) }));
}

export const sparesFigures = table =>
  table
    .flatMap(({ key, value }) => value.map(each => `${key} ${each.leave} ${each.made}/${each.chances}`))
    .sort(inOrder);

/** The spares, from the events alone, with no view and none of the example's code. */
export function recountSpares(games: Games) {
  const chances = ofKind(games, 'bowling').flatMap(({ events }) =>
    sheetOf(events).flatMap(frame => chancesIn(frame, events[0].data.noTap ?? 10)),
  );
  return grouped(chances)
    .map(({ key, values }) => `${key} ${values.filter(Boolean).length}/${values.length}`)
    .sort(inOrder);
}

/** The frames of the lines that are not shared. Each ball has its `roller`. */
function sheetOf(events) {
  const lines = events[0].data.bowlers.map(({ name, team }) => ({ name, team, frames: [] }));
  for (const { type, data } of events) {
    const line = lines.find(({ name }) => name === data.bowler);
    if (type === 'BowlerAdmitted' && !line) lines.push({ name: data.bowler, frames: [] });
    if (type === 'BallRolled') (line.frames[data.frame] ??= []).push({ ...data, roller: line.name });
    if (type === 'BowlerReplaced') line.name = data.name;
    if (type === 'FrameCorrected') {
      const rollers = (line.frames[data.frame] ?? []).map(({ roller }) => roller);
      line.frames[data.frame] = data.balls.map((ball, at) => ({
        ...ball,
        roller: rollers[at] ?? rollers.at(-1) ?? line.name,
      }));
    }
    if (type === 'GameAmended' && data.now.name) {
      for (const ball of line.frames.flat()) if (ball.roller === line.name) ball.roller = data.now.name;
      line.name = data.now.name;
    }
  }
  return lines.filter(({ team }) => !team).flatMap(({ frames }) => frames.filter(Boolean));
}

function chancesIn([first, second, ...rest], strikeAt: number) {
  if (!second) return [];
  const down = first.foul ? 0 : first.pins;
  if (down >= strikeAt) return chancesIn([second, ...rest], strikeAt);
  const counted = `${10 - down} pin${down === 9 ? '' : 's'}${first.split ? ', split' : ''}`;
  const leave = down === 0 ? 'full rack' : (first.standing?.join('-') ?? counted);
  return [{ key: `${second.roller} ${leave}`, value: !second.foul && down + second.pins === 10 }];
}
