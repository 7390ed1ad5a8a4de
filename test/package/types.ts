// What the types must and must not let a user write. It is compiled against the package, and never run.
import { defineProjection } from 'scorebook/rules';
import { openScorebook, type Command, type GameEvent, type GameId, type GameSummary, type Kind } from 'scorebook';
import type { AuditOptions, ListFilter, Opener, Scorebook, View } from 'scorebook';
import { connect, type View as RemoteView } from 'scorebook/client';
import { defineGame, refuse, scoreMarks, z } from 'scorebook/rules';
import { serve } from 'scorebook/server';

const book = await openScorebook();
const client = connect('http://127.0.0.1:7300');
const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });

// @ts-expect-error A misspelt field.
await book.create({ type: 'StartBowling', bowlers: ['A'], leauge: 'x' });
// @ts-expect-error A misspelt field of a bowler.
await client.create({ type: 'StartBowling', bowlers: [{ name: 'A', handicpa: 1 }] });
// @ts-expect-error A field of the other game.
await book.create({ type: 'HostMatch', players: 1, bowlers: ['A'] });
// @ts-expect-error A ball needs its pins, its leave or a foul.
await book.send(game, { type: 'RollBall' });
// @ts-expect-error Also for a named bowler, in a game of unknown kind.
await client.send(String(game), { type: 'RollBall', bowler: 'A' });
// @ts-expect-error A misspelt field.
await book.send(game, { type: 'RollBall', pins: 1, bowlre: 'A' });

for (const listed of await book.list()) {
  if (listed.kind === 'bowling') (await book.view(listed.game)).bowlers.at(0);
  if (listed.kind === 'tetris') (await client.view(listed.game)).players.at(0);
  // @ts-expect-error It may be either.
  (await book.view(listed.game)).bowlers.at(0);
}
for (const listed of await client.list({ kind: 'tetris' })) (await client.view(listed.game)).players.at(0);

export async function optionsMayBeUndefined(after?: number, cursor?: string, league?: string, key?: string) {
  const filter: ListFilter = { league, after: cursor };
  const questions: AuditOptions = { key };
  await openScorebook({ data: league, store: league });
  await Promise.all([book.list(filter), book.audit(game, questions), book.view(game, { at: after })]);
  return [book.events(game, { after }), book.events({ after: cursor }), client.events(game, { after })];
}

// What compiled against the first release.
export async function released(call: { pins?: number; foul?: boolean }, pins: number, filter: { kind?: string }) {
  await book.send(game, { type: 'RollBall', ...call });
  await book.send(game, { type: 'RollBall', pins });
  await book.send(game, { type: 'RollBall', standing: [7, 10] });
  await book.send(game, { type: 'RollBall', foul: true });
  const summaries: readonly GameSummary[] = await book.list(filter);
  for (const listed of await book.list()) {
    await client.join(listed.game, 'A');
    await book.send(listed.game, { type: 'HardDrop', player: 'A' });
    (await book.view<'bowling'>(listed.game)).bowlers.at(0);
    const view: View<'tetris'> = await book.view(listed.game as GameId<'tetris'>);
    if (listed.kind === view.title || listed.status === 'unreadable') return summaries;
  }
  const opener: Opener<'bowling'> = { type: 'StartBowling', bowlers: ['A'] };
  const create = <O extends Opener>(command: O) => book.create(command);
  (await book.view((await create(opener)).game)).bowlers.at(0);
  (await book.view((await book.create<Opener<'bowling'>>(opener)).game)).bowlers.at(0);
  return summaries;
}
export const viewOf = <K extends Kind>(from: Scorebook, id: GameId<K>): Promise<View<K>> => from.view(id);
export const sendTo = <K extends Kind>(id: GameId<K>, command: Command<K>) => book.send(id, command);
export const revisionOf = <K extends Kind>(view: View<K>, event: GameEvent<K>): number =>
  view.revision + event.revision;
export const versionOf = (event: GameEvent): number => (event.type === 'MatchHosted' ? event.data.rulesVersion : 0);
export const remote: RemoteView<'bowling'> = scoreMarks('X');

for await (const { event } of book.feed()) {
  if (event.kind === 'bowling' && event.type === 'BallRolled') event.data.pins.toFixed();
  if (event.kind === 'tetris') (await book.view(event.game)).players.at(0);
  // An id from a feed goes wherever a string does.
  await book.send(event.game, { type: 'HardDrop', player: 'A' });
  (await book.view<'bowling'>(event.game)).bowlers.at(0);
  const stored: GameEvent = event;
  // @ts-expect-error It may be either.
  (await book.view(event.game)).bowlers.at(stored.revision);
}
for await (const { event } of client.feed({ kind: 'bowling' })) (await client.view(event.game)).bowlers.at(0);
for await (const { summary } of book.results({ kind: 'tetris' })) (await book.view(summary.game)).players.at(0);
for await (const { summary } of client.results()) if (summary.kind === 'unknown') summary.problem?.at(0);
for (const id of (await book.series(game)).games) (await book.view(id)).bowlers.at(0);
for (const id of (await client.series(String(game))).games) await client.join(id, 'A');
book.subscribe('stored', (event: GameEvent) => event.revision);
// @ts-expect-error A league is no kind of game.
book.feed({ kind: 'league' });
// @ts-expect-error Nor has it results.
book.results({ kind: 'league' });

const darts = defineGame({
  kind: 'darts',
  opener: 'StartDarts',
  schemas: [
    z.strictObject({ type: z.literal('StartDarts'), player: z.string() }),
    z.strictObject({ type: z.literal('ThrowDart'), points: z.int(), double: z.boolean().default(false) }),
  ],
  events: ['DartsStarted', 'DartThrown'],
  rules: {
    1: {
      initial: { player: '', total: 0 },
      decide(state, command) {
        if (command.type === 'StartDarts') return [{ type: 'DartsStarted', data: { player: command.player } }];
        if (state.total > 100) return refuse('darts.over', 'The game is over.');
        return [{ type: 'DartThrown', data: { points: command.points * (command.double ? 2 : 1) } }];
      },
      evolve: (state, { type, data }) =>
        type === 'DartThrown' ? { ...state, total: state.total + Number(data.points) } : { ...state, ...data },
      scores: ({ player, total }) => new Map([[player, total]]),
      status: ({ total }) => (total > 100 ? 'over' : 'playing'),
    },
  },
  view: ({ total }) => ({ toGo: 101 - total }),
});

const pub = await openScorebook({ games: [darts] });
const leg = (await pub.create({ type: 'StartDarts', player: 'A' })).game;
await pub.send(leg, { type: 'ThrowDart', points: 20 });
await pub.send(leg, { type: 'AbandonGame', reason: 'Closing time.' });
export const legView: View<typeof darts> = await pub.view(leg);
export const figures: (number | undefined)[] = [legView.toGo, legView.scores.A];
(await pub.view((await pub.create({ type: 'StartBowling', bowlers: ['A'] })).game)).bowlers.at(0);
for (const listed of await pub.list({ kind: 'darts' })) figures.push((await pub.view(listed.game)).toGo);
figures.push((await connect('http://127.0.0.1:7300', { games: [darts] }).view(leg)).toGo);
await (await serve(pub, { port: 0 })).close();

pub.subscribe('darts', async event => {
  if (event.kind === 'darts') figures.push((await pub.view(event.game)).toGo);
  if (event.kind === 'bowling' && event.type === 'BallRolled') figures.push(event.data.pins);
  // @ts-expect-error Darts has no such event.
  if (event.kind === 'darts' && event.type === 'BallRolled') figures.pop();
});

// @ts-expect-error Darts has no balls.
await pub.send(leg, { type: 'RollBall', pins: 1 });
// @ts-expect-error A dart scores a number.
await pub.send(leg, { type: 'ThrowDart', points: '20' });
// @ts-expect-error Only the book that was given the game knows it.
await book.create({ type: 'StartDarts', player: 'A' });

const strikes = defineProjection({
  name: 'strikes',
  version: 1,
  kind: 'bowling',
  labels: ['league'],
  initial: { balls: 0 },
  evolve: (state, event) => (event.type === 'BallRolled' ? { balls: state.balls + 1 } : state),
  rows: (view, { balls }) =>
    view.bowlers.map(({ name, frames }) => ({
      key: name,
      value: { balls, strikes: frames.filter(({ strike }) => strike).length },
      labels: { league: view.league },
    })),
  total: values => values.reduce((sum, value) => sum + value.strikes, 0),
});
const titles = defineProjection({
  name: 'titles',
  version: 1,
  rows: view => [{ key: view.kind, value: view.title }],
  total: values => values.map(title => title ?? 'Untitled'),
});
defineProjection({
  name: 'lines',
  version: 1,
  kind: 'tetris',
  // @ts-expect-error A match has no bowlers.
  rows: view => view.bowlers,
  total: values => values.length,
});

export async function projections(): Promise<[number | undefined, string[] | undefined]> {
  const counted = await openScorebook({ projections: [strikes, titles] });
  // @ts-expect-error There is no such projection.
  await counted.projection('spares');
  // @ts-expect-error Its rows have no such label.
  await counted.projection('strikes', { where: { place: 'Lane 4' } });
  counted.watchProjection('titles').subscribe(entries => entries[0]?.value.join());
  const remote = connect('http://localhost:7300', { projections: [titles] });
  const [first] = await counted.projection('strikes', { where: { league: 'Thursday' } });
  return [first?.value, (await remote.projection('titles'))[0]?.value];
}
