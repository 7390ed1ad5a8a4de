import { describe, expect, test, vi } from 'vitest';
import type { BowlingCommand } from '../../src/domain/bowling/commands.js';
import type { Scorebook } from '../../src/index.js';
import { containerOf } from '../../src/library/scorebook.js';
import { LeagueReader } from '../../src/services/leagues/reader.js';
import { openTerminal } from '../cli/terminal.js';
import { rawSocket, serveInProcess, until } from '../server/serving.js';
import { sheetOf, signed, startLeague, uneven } from './secretary.js';

/** Ann and Di are bowling game 1. */
async function underWay(given?: Scorebook) {
  const league = await startLeague({}, given);
  await league.enter({ Owls: "Ann 150, Ben 140, O'Neil 130", Larks: 'Di 150', Wrens: 'Chloe 160', Rooks: 'Eve' });
  await league.pair(1, ['Owls', 'Larks'], ['Wrens', 'Rooks']);
  const lines = [
    { bowler: 'Ann', team: 'Owls' },
    { bowler: 'Di', team: 'Larks' },
  ];
  const { book } = league;
  const lane = await book.leagues.token('L', { week: 1, team: 'Owls' });
  const opened = await book.leagues.openLanes('L', { week: 1, team: 'Owls', number: 1, lines }, { token: lane });
  const names = async () => (await book.view<'bowling'>(opened.game)).bowlers.map(({ name }) => name);
  return { ...league, ...opened, names };
}

const admit = (bowler: string) => ({ type: 'AdmitBowler', bowler, teamName: 'Owls', ...signed }) as const;
const bringingIn = (name: string): BowlingCommand[] => [
  admit(name),
  { type: 'ReplaceBowler', bowler: 'Ann', name, ...signed },
  { type: 'AmendGame', bowler: 'Ann', name, ...signed },
];

type Way = (book: Scorebook, game: string, command: BowlingCommand, options?: object) => Promise<unknown>;

describe.each<[string, Way]>([
  ['straight to the game', (book, game, command, options) => book.send(game, command, options)],
  ['through the league', (book, game, command, options) => book.leagues.correct('L', game, command, options)],
])('a name that is sent %s', (_, send) => {
  test.each(bringingIn('Benn'))('in $type is asked about, and the answer can be sent twice', async command => {
    const { book, game, token, names, refuses, table } = await underWay();
    await refuses(() => send(book, game, command, { token }), 'league.doubtful-name', 'Who is Benn?');
    const options = { token, answers: { 'name:Benn': 'same:Ben' }, commandId: 'late' };
    await send(book, game, command, options);
    await send(book, game, command, options);
    expect(await names()).toContain('Ben');
    expect((await table(1)).bowlers.map(({ name }) => name)).not.toContain('Benn');
  });

  test('may be someone else, a stranger, or a bowler with other punctuation', async () => {
    const { book, game, names } = await underWay();
    await send(book, game, admit('Benn'), { answers: { 'name:Benn': 'new' } });
    await send(book, game, admit('Zbigniev'));
    await send(book, game, admit('ONeil'));
    // The league knows him by this line alone, so there is nobody whom he could be taken for.
    await send(book, game, { type: 'AmendGame', bowler: 'Zbigniev', name: 'Zbigniew', ...signed });
    expect(await names()).toEqual(['Ann', 'Benn', 'Zbigniew', "O'Neil", 'Di']);
  });

  test("cannot bring in another match's bowler with a lane's link, by an answer or by punctuation", async () => {
    const { book, game, token, refuses, names } = await underWay();
    const answers = { 'name:Chloee': 'same:Chloe' };
    await refuses(() => send(book, game, admit('Chloee'), { token, answers }), 'access.forbidden', 'another match');
    await refuses(() => send(book, game, admit('Chloe.'), { token }), 'access.forbidden', 'another match');
    await send(book, game, admit('Zbigniew'), { token });
    expect(await names()).toEqual(['Ann', 'Zbigniew', 'Di']);
  });
});

test('a bowler who came in late gets no second score in that game, by a merge, a sheet or another line', async () => {
  const { book, game, send, refuses, night, names } = await underWay();
  await book.send(game, admit('Zoe'));
  const merge = { type: 'RenameBowler', bowler: 'Zoe', name: 'Ann', ...signed } as const;
  await refuses(() => send(merge), 'league.bowled-twice', 'Ann has two scores in game 1 of week 1');
  const sheet = sheetOf('1,Owls,Larks,Zoe,150,,');
  await refuses(() => book.leagues.import('L', sheet, uneven), 'league.bowled-twice', 'Zoe has two scores');
  await night(1, { Larks: 'Yves - 150' });
  await refuses(() => book.send(game, admit('Yves')), 'league.both-sides', 'Yves is on both sides');
  expect(await names()).toEqual(['Ann', 'Zoe', 'Di']);
});

test('a ball that is sent after a name waits for it', async () => {
  const { book, game } = await underWay();
  await Promise.all([book.send(game, admit('Ben')), book.send(game, { type: 'RollBall', bowler: 'Ben', pins: 7 })]);
  expect((await book.history(game)).map(({ type }) => type)).toEqual([
    'BowlingStarted',
    'BowlerAdmitted',
    'BallRolled',
  ]);
});

test('scoring, and taking a ball back, read no league', async () => {
  const { book, game } = await underWay();
  const heads = vi.spyOn(containerOf(book).get(LeagueReader), 'heads');
  await book.send(game, { type: 'RollBall', pins: 7 });
  await book.send(game, { type: 'RollBall', bowler: 'Ann', pins: 2 });
  await book.send(game, { type: 'CorrectFrame', bowler: 'Ann', frame: 1, balls: [7], ...signed });
  await book.send(game, { type: 'RecordTotal', bowler: 'Di', total: 150 });
  expect(heads).not.toHaveBeenCalled();
  await book.send(game, { type: 'RecordTotal', bowler: 'Di', total: 160, ...signed });
  expect(heads).toHaveBeenCalled();
});

test('taking back the last ball of a finished line is a correction, though others bowl on', async () => {
  const { book, game } = await underWay();
  for (let ball = 0; ball < 20; ball++) await book.send(game, { type: 'RollBall', bowler: 'Ann', pins: 4 });
  const heads = vi.spyOn(containerOf(book).get(LeagueReader), 'heads');
  await book.send(game, { type: 'CorrectFrame', bowler: 'Ann', frame: 10, balls: [4], ...signed });
  expect(heads).toHaveBeenCalled();
});

test('a socket is refused a slip, and scores on', async () => {
  const { book, url } = await serveInProcess();
  const { game, names } = await underWay(book);
  const { send, heard } = await rawSocket(url, game);
  const commands = [...bringingIn('Benn'), admit('ONeil'), { type: 'RollBall', pins: 7 }];
  const { token } = await book.leagues.openLanes('L', {
    week: 1,
    team: 'Owls',
    number: 1,
    lines: [{ bowler: 'Ann', team: 'Owls' }],
  });
  send({ type: 'hello', token }, ...commands.map((command, at) => ({ type: 'input', input: at + 1, command })));
  await until(() => expect(heard('ack', 'refused', 'error')).toHaveLength(5));
  const refusal = 'league.doubtful-name';
  expect(heard('ack', 'refused').map(({ code }) => code)).toEqual([refusal, refusal, refusal, undefined, undefined]);
  expect(await names()).toEqual(['Ann', "O'Neil", 'Di']);
});

test.each(['admit Benn --team Owls', 'replace Ann Benn', 'amend --bowler Ann --name Benn'])(
  'the terminal prints the flag that answers bowl %s',
  async typed => {
    const { book, game } = await underWay();
    const { scorebook, file } = openTerminal();
    await scorebook('import', file('league.jsonl', await book.leagues.export('L')));
    const [call, ...rest] = typed.split(' ');
    const args = ['bowl', call, game, ...rest, '--by', 'Kim', '--reason', 'late'];
    expect((await scorebook(...args)).err).toContain('--answer name:Benn=same:Ben');
    const { code, out } = await scorebook(...args, '--answer', 'name:Benn=same:Ben');
    expect([code, out]).toEqual([0, expect.stringMatching(/\bBen\b/)]);
  },
);

test('a line that is shared has the handicap of a vacancy if its starter has no average', async () => {
  const { book, game } = await underWay();
  await book.send(game, admit('Zoe'));
  await book.send(game, { type: 'RecordFrame', bowler: 'Zoe', balls: [7, 2] });
  await book.send(game, { type: 'ReplaceBowler', bowler: 'Zoe', name: 'Ben', ...signed });
  const { sides } = await book.leagues.match('L', 'Owls', { week: 1 });
  // 100% of 200 less 120, as if she had left and nobody had taken over.
  expect(sides[0].lines.find(({ kind }) => kind === 'shared')).toMatchObject({ handicap: 80 });
});

test('a server asks over HTTP, and tells a stranger none of the names', async () => {
  const { book, url } = await serveInProcess();
  const { game, token, names } = await underWay(book);
  const post = (query: string, headers = {}) =>
    fetch(`${url}/api/games/${game}/commands${query}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(admit('Benn')),
    }).then(response => response.json());
  const asHost = { authorization: `Bearer ${token}` };
  expect(await post('')).toMatchObject({ code: 'access.token-needed' });
  expect(await post('', asHost)).toMatchObject({ code: 'league.doubtful-name', questions: [{ id: 'name:Benn' }] });
  await post('?answer=name:Benn=same:Ben', asHost);
  expect(await names()).toEqual(['Ann', 'Ben', 'Di']);
});
