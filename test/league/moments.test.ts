import { expect, test } from 'vitest';
import { openBook } from '../books.js';
import { firstNight, signed } from '../server/duos.js';

test("a league's timeline stops at its start, after each sitting of one kind of work, and at each correction", async () => {
  let time = 0;
  const book = await openBook({ store: ':memory:', clock: { now: () => time, setTimeout, clearTimeout } });
  const { leagues } = book;
  const at = (clock: string) => (time = Date.parse(`2026-01-01T${clock}Z`));
  at('08:00');
  await leagues.start({ name: 'Duos' });
  for (const [minute, team] of ['Pin Pals', 'Gutter Kings'].entries()) {
    at(`08:1${minute}`);
    await leagues.send('Duos', { type: 'EnterTeam', team });
  }
  at('08:20');
  await leagues.send('Duos', { type: 'DrawSchedule', weeks: 1 });
  at('18:00');
  const lines = firstNight.lines.map(({ bowler, team }) => ({ bowler, team }));
  const { game } = await leagues.openLanes('Duos', { week: 1, team: 'Pin Pals', number: 1, lines });
  at('18:50');
  for (let ball = 0; ball < 48; ball++) await book.send(game, { type: 'RollBall', pins: 10 });
  at('19:00');
  await leagues.send('Duos', { type: 'AdjustPoints', team: 'Pin Pals', week: 1, points: 1, ...signed });

  const moments = await leagues.moments('Duos');
  expect(moments.map(it => `${it.startedAt.slice(11, 16)}-${it.at.slice(11, 16)} ${it.kind}: ${it.sentence}`)).toEqual([
    '08:00-08:00 setup: The league Duos starts.',
    '08:10-08:20 setup: The team Pin Pals is entered. And 2 more changes.',
    '18:00-18:50 scores: Scores of week 1.',
    '19:00-19:00 correction: Kim gives 1 point to Pin Pals in week 1: The recap sheet says so',
  ]);
  expect(await book.league('Duos', { asOf: moments.at(-1)!.at })).toEqual(await book.league('Duos'));
});
