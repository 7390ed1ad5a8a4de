import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditFile, ScorebookError, type AuditReport, type Scorebook } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { rounds } from '../effort.js';
import { finish } from '../series/playing.js';
import { forged, forgeries, textOf, type Evidence } from './forger.js';
import { bowlWeek, season } from './season.js';

/** A subject that grows step by step. The store signs it after every step but the last. */
interface Subject {
  steps: (() => Promise<unknown>)[];
  receipt: () => Promise<Evidence['receipts'][number]>;
  league?: string;
}

const subjects: Record<string, (book: Scorebook) => Promise<Subject>> = {
  'a bowling game': async book => {
    const game = await bowl(book, 10, 7, 2);
    const roll = (pins: number) => () => book.send(game, { type: 'RollBall', pins });
    const correction = {
      type: 'CorrectFrame',
      bowler: 'A',
      frame: 2,
      balls: [7, 3],
      by: 'Kim',
      reason: 'Misread',
    } as const;
    return { steps: [roll(4), roll(5), () => book.send(game, correction)], receipt: () => book.receipt(game) };
  },
  'a Tetris match': async book => {
    const { game } = await book.create({ type: 'HostMatch', rules: 'guideline', players: 1, seed: 1, countdownMs: 0 });
    await book.send(game, { type: 'JoinMatch', player: 'Ann' });
    const drop = () => book.send(game, { type: 'HardDrop', player: 'Ann' });
    return { steps: [drop, drop, () => Promise.all([drop(), drop()])], receipt: () => book.receipt(game) };
  },
  'a series': async book => {
    let { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });
    await finish(book, game, { A: 100 });
    const first = game;
    const another = (A: number) => async () => finish(book, ({ game } = await book.next(game)).game, { A });
    const correct = () =>
      book.send(first, { type: 'RecordTotal', bowler: 'A', total: 101, by: 'Kim', reason: 'Misread' });
    return { steps: [another(110), correct, another(120)], receipt: () => book.seriesReceipt(first) };
  },
  'a league': async book => {
    const { id } = await season(book);
    const ruling = { by: 'Kim', reason: 'Misread' };
    const correct = (total: number) => book.send(id, { type: 'RecordTotal', bowler: 'Ann', total, ...ruling });
    const adjust = (points: number) =>
      book.leagues.send('Thursday', { type: 'AdjustPoints', team: 'Bees', week: 2, points, ...ruling });
    const steps = [
      () => Promise.all([adjust(1), book.leagues.send('Thursday', { type: 'SplitSeason', week: 3 })]),
      () => Promise.all([correct(117), adjust(2), bowlWeek(book, 3, 137, 200)]),
      () => Promise.all([correct(300), adjust(20)]),
    ];
    return { steps, receipt: () => book.leagues.receipt('Thursday'), league: 'Thursday' };
  },
};

/** Plays a subject out, and notes each figure at the moment when the store signs it. */
async function play(start: (book: Scorebook) => Promise<Subject>) {
  const book = await openBook({ store: ':memory:', clock: false });
  const { steps, receipt, league } = await start(book);
  await bowl(book, 9);
  const loot: Evidence = { histories: [], receipts: [] };
  const [honest, figures] = [[] as Evidence[], [] as unknown[]];
  const exportAll = (games: readonly { game: string }[]) => Promise.all(games.map(({ game }) => book.export(game)));
  for (const [index, step] of steps.entries()) {
    await step();
    const own = await receipt();
    const [histories, games] = [await exportAll('games' in own ? own.games : [own]), await book.list()];
    loot.histories.push(...histories, ...(await exportAll(games)));
    if (index === steps.length - 1) break;
    honest.push({ histories, receipts: [own] });
    loot.receipts.push(own, ...(await Promise.all(games.map(({ game }) => book.receipt(game)))));
    for (const { game, players } of games)
      figures.push([game, Object.fromEntries(players.map(each => [each.name, each.score]))]);
    if (league) figures.push(await book.league(league));
  }
  return { honest, loot, figures, key: await book.publicKey() };
}

const figuresIn = ({ games }: AuditReport) => games.map(({ game, scores, table }) => table ?? [game, scores]);

describe.each(Object.entries(subjects))('evidence of %s', (_, start) => {
  test('passes when it is honest, also with an older export before or after it', async () => {
    const { honest, figures, key } = await play(start);
    const [older = '', newer = ''] = honest.map(textOf);
    const alone = await auditFile(Buffer.from(newer), { key });
    expect(figures).toEqual(expect.arrayContaining(figuresIn(alone)));
    expect((await auditFile(Buffer.from(older), { key })).verdict).toBe('passed');
    for (const text of [newer, older + newer, newer + older, newer + newer]) {
      const report = await auditFile(Buffer.from(text), { key });
      expect(report.verdict).toBe('passed');
      expect(new Set(figuresIn(report))).toEqual(new Set(figuresIn(alone)));
    }
  });

  test('never passes with a figure that was not signed, whatever a forger does', async () => {
    const { honest, loot, figures, key } = await play(start);
    const seen = new Set<string>();
    await fc.assert(
      fc.asyncProperty(fc.nat(honest.length - 1), forgeries, async (stage, steps) => {
        const file = Buffer.from(textOf(await forged(honest[stage]!, steps, loot)));
        const report = await auditFile(file, { key }).catch(error => {
          if (!(error instanceof ScorebookError)) throw error;
        });
        if (!report) return;
        seen.add(report.verdict);
        if (report.verdict === 'passed') for (const figure of figuresIn(report)) expect(figures).toContainEqual(figure);
        if (report.verdict === 'unproved') expect(report.games.some(({ coverage }) => coverage?.gap)).toBe(true);
        for (const { message } of report.games.flatMap(({ findings }) => findings))
          expect(message).not.toMatch(/revision \d|hash/i);
      }),
      { numRuns: rounds(120) },
    );
    expect([...seen].sort()).toEqual(['failed', 'passed', 'unproved']);
  });
});
