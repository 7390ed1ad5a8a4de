// Carries out the workflow's steps. Each is safe to repeat, after a crash or by another process at the same time.
import { combineLatest, map, of, switchMap, type Observable } from 'rxjs';
import { ScorebookError, type GameId, type Scorebook, type Series, type Subscription } from 'scorebook';
import type { cup, CupSet } from './cup.js';
import { dueSteps, openerOf, type Cup, type Standing, type Step } from './workflow.js';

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

/** The workflow acts with every right, so only for a cup that the operator or the store's own program has drawn. */
export async function isHosted(book: Book, id: GameId<'cup'>): Promise<boolean> {
  const [drawn] = await book.history(id);
  return drawn?.command?.sender === 'local' || drawn?.command?.sender === 'operator';
}

/** Takes steps until none is due. */
export async function advance(book: Book, id: GameId<'cup'>): Promise<void> {
  if (!(await isHosted(book, id))) return;
  for (;;) {
    const { cup, series } = await read(book, id);
    const [step] = dueSteps({ cup, series });
    if (!step) return cup.status === 'abandoned' ? closeUnrecorded(book, cup) : undefined;
    await take(book, cup, step).catch(async (error: unknown) => {
      // If the cup has moved on, the step rested on old news, and is worked out again.
      if ((await book.view(id)).revision === cup.revision) throw error;
    });
  }
}

/** The command's id decides the game's, so whoever opens a set, however often, gets the one game. */
async function open(book: Book, cup: Cup, set: CupSet): Promise<string> {
  return (await book.create(openerOf(cup, set), { commandId: `cup ${cup.game} set ${set.set}` })).game;
}

async function abandon(book: Book, cup: Cup, game: string, reason: string): Promise<void> {
  await book.send(game, { type: 'AbandonGame', reason }, { commandId: `cup ${cup.game} voids it` });
}

async function take(book: Book, cup: Cup, step: Step): Promise<void> {
  if (step.type === 'tell the cup') {
    await book.send<'cup'>(cup.game, step.command, { expectedRevision: cup.revision });
    return;
  }
  // This is refused if the cup names some other match as the set, as an imported one may. That match is left alone.
  const { set } = step.set;
  await book.send<'cup'>(cup.game, { type: 'RecordGame', set, game: await open(book, cup, step.set) });
  if (step.type === 'abandon') await abandon(book, cup, step.game, `The cup has voided set ${set}.`);
}

/** An abandoned cup records nothing more, and a set's lobby may have been opened just before. */
async function closeUnrecorded(book: Book, cup: Cup): Promise<void> {
  for (const set of cup.sets)
    if (!set.game) await abandon(book, cup, await open(book, cup, set), 'The cup was abandoned.');
}

/** Advances every cup when it changes, and when one of its sets does. Each process needs a name of its own. */
export function run(book: Book, name: string): Subscription[] {
  // An outage is waited out. A cup that is at fault must not hold up the others, and is tried again at its next change.
  const tryToAdvance = (id: GameId<'cup'>): Promise<void> =>
    advance(book, id).catch((error: unknown) => {
      if (!(error instanceof ScorebookError) || !/^(cup\.|game\.unknown|history\.)/.test(error.code)) throw error;
      console.error(`Cup ${id} cannot go on. ${error.message}`);
    });
  async function advanceCupsOf({ game: first }: { readonly game: string }): Promise<void> {
    for (const { game: id, status } of await book.list({ kind: 'cup' })) {
      if (status !== 'unreadable' && (await book.view(id)).sets.some(({ game }) => game === first))
        await tryToAdvance(id);
    }
  }
  return [
    book.subscribe(`${name}: cups`, ({ game }) => tryToAdvance(game), { kind: 'cup' }),
    book.subscribe(`${name}: sets`, advanceCupsOf, { to: 'series', kind: 'tetris' }),
  ];
}

/** The set that a player is to play now, if there is one. A set that is played again comes before their later one. */
export function setOf({ sets }: Cup, player: string): string | undefined {
  const unplayed = sets.filter(({ players, winner, isVoid }) => players.includes(player) && !winner && !isVoid);
  return unplayed.toSorted((a, b) => b.tie - a.tie)[0]?.game ?? undefined;
}

/** A walkover is Scorebook's own ruling on the set, which the cup then follows as it would any result. */
export async function giveWalkover(book: Book, id: GameId<'cup'>, player: string, reason: string): Promise<void> {
  const first = setOf(await book.view(id), player);
  if (!first) throw new Error(`${player} has no set to play.`);
  const { games, rounds } = await book.series(first);
  const game = games[rounds.findLastIndex(({ status }) => status !== 'abandoned')] ?? first;
  await book.send(game, { type: 'AwardMatch', player, set: true, by: 'The host', reason });
}
