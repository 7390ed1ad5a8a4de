// Carries out the workflow's steps. Each is safe to repeat, after a crash or by another process at the same time.
import { combineLatest, map, of, switchMap, type Observable } from 'rxjs';
import { ScorebookError, type GameId, type Scorebook, type Series, type Subscription } from 'scorebook';
import type { cup } from './cup.js';
import { dueSteps, type Cup, type Standing, type Step } from './workflow.js';

export type Book = Scorebook<typeof cup>;

export async function read(book: Book, id: GameId<'cup'>): Promise<Standing> {
  const cup = await book.view(id);
  const series = new Map<number, Series>();
  for (const { set, game } of cup.sets) if (game) series.set(set, await book.series(game));
  return { cup, series };
}

/** The same now, and after each change to the cup or to any of its sets. */
export function watch(book: Book, id: GameId<'cup'>): Observable<Standing> {
  const follow = ({ sets }: Cup): Observable<[number, Series]>[] =>
    sets.flatMap(({ set, game }) =>
      game ? book.watchSeries(game).pipe(map((each): [number, Series] => [set, each])) : [],
    );
  return book.live.view(id).pipe(
    switchMap(cup => combineLatest([of(cup), ...follow(cup)])),
    map(([cup, ...series]) => ({ cup, series: new Map(series) })),
  );
}

/** Takes steps until none is due, in a cup that the operator or the store's own program has drawn. */
export async function advance(book: Book, id: GameId<'cup'>): Promise<void> {
  // The steps are taken with every right, and a cup's host could name anyone's match as a set.
  const [drawn] = await book.history(id);
  if (drawn?.command?.sender !== 'local' && drawn?.command?.sender !== 'operator') return;
  for (;;) {
    const standing = await read(book, id);
    const [step] = dueSteps(standing);
    if (!step) return;
    await take(book, standing.cup, step).catch((error: unknown) => {
      if (!(error instanceof ScorebookError && error.code === 'game.stale')) throw error;
    });
  }
}

async function take(book: Book, { game: id, revision }: Cup, step: Step): Promise<void> {
  if (step.type === 'open') {
    // The command's id decides the game's, so whoever opens this set, however often, gets the one game.
    const { game } = await book.create(step.opener, { commandId: `cup ${id} set ${step.set}` });
    await book.send<'cup'>(id, { type: 'RecordGame', set: step.set, game });
  } else if (step.type === 'abandon') {
    await book.send(step.game, { type: 'AbandonGame', reason: step.reason }, { commandId: `cup ${id} voids it` });
  } else {
    // If the cup has moved on, this step rests on old news, and is worked out again.
    await book.send<'cup'>(id, step.command, { expectedRevision: revision });
  }
}

/** Advances every cup when it changes, and when one of its sets does. Each process needs a name of its own. */
export function run(book: Book, name: string): Subscription[] {
  async function advanceCupsOf({ game: first }: { readonly game: string }): Promise<void> {
    for (const { game: id } of await book.list({ kind: 'cup' })) {
      const { sets } = await book.view(id);
      if (sets.some(({ game }) => game === first)) await advance(book, id);
    }
  }
  return [
    book.subscribe(`${name}: cups`, ({ game }) => advance(book, game), { kind: 'cup' }),
    book.subscribe(`${name}: sets`, advanceCupsOf, { to: 'series', kind: 'tetris' }),
  ];
}

/** The set that a player is to play now, if there is one. */
export function setOf({ sets }: Cup, player: string): string | undefined {
  return sets.find(({ players, winner, isVoid }) => players.includes(player) && !winner && !isVoid)?.game ?? undefined;
}

/** A walkover is Scorebook's own ruling on the set, which the cup then follows as it would any result. */
export async function giveWalkover(book: Book, id: GameId<'cup'>, player: string, reason: string): Promise<void> {
  const first = setOf(await book.view(id), player);
  if (!first) throw new Error(`${player} has no set to play.`);
  const { games, rounds } = await book.series(first);
  const game = games[rounds.findLastIndex(({ status }) => status !== 'abandoned')] ?? first;
  await book.send(game, { type: 'AwardMatch', player, set: true, by: 'The host', reason });
}
