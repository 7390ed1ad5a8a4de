import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileOf, forge, parseHistory } from '../forge.js';
import { example, openTerminal } from './terminal.js';

const history = readFileSync(example('disputed-game.jsonl'), 'utf8');

async function storeOfGames() {
  const terminal = openTerminal();
  const { json, startBowling } = terminal;
  const BEGUN = await startBowling('Ann');
  await json('bowl', 'roll', BEGUN, '7');
  const [{ game: OVER }] = (await json('import', example('disputed-game.jsonl'))).games;
  const { game: FULL } = await json('send', 'new', '{"type":"HostMatch","players":1}');
  await json('send', FULL, '{"type":"JoinMatch","player":"Ann"}');
  return { ...terminal, games: new Map(Object.entries({ BEGUN, OVER, FULL })) };
}

test.each([
  ['bowl roll BEGUN 11', 2, 'command.invalid', /at most 10, not 11/],
  ['bowl roll BEGUN -1', 2, 'command.invalid', /at least 0, not -1/],
  ['bowl roll BEGUN 1.5', 2, 'command.invalid', /whole number, not 1.5/],
  ['bowl roll BEGUN 4', 1, 'bowling.too-many-pins', /Only 3 pins are standing in frame 1/],
  ['bowl roll BEGUN q', 2, 'marks.unreadable', /"q" at character 1/],
  ['bowl roll BEGUN 2/', 2, 'usage.invalid', /not one ball/],
  ['bowl roll BEGUN', 2, 'usage.invalid', /Give a ball/],
  ['bowl roll BEGUN --standing seven', 2, 'usage.invalid', /such as 7,10/],
  ['bowl roll BEGUN / --bowler Zed', 1, 'bowling.unknown-bowler', /Zed is not in this game/],
  ['bowl roll OVER 1', 1, 'bowling.game-over', /no ball can follow frame 10/],
  ['bowl roll OVER /', 1, 'bowling.game-over', /no ball can follow frame 10/],
  ['bowl frame OVER X', 1, 'bowling.game-over', /no ball can follow frame 10/],
  ['bowl roll FULL 1', 1, 'game.wrong-kind', /is tetris, not bowling/],
  ['bowl correct OVER Ann 2 56 --by Kim --reason r', 1, 'bowling.too-many-pins', /frame 2/],
  ['bowl correct OVER Ann 2 X', 2, 'usage.invalid', /--by/],
  ['bowl start Ann Ann', 1, 'bowling.duplicate-name', /Two bowlers are called Ann/],
  ['bowl start Ann --handicap Bob=3', 2, 'usage.invalid', /Bob, who is not among/],
  ['bowl start A\x1b[2Jnn', 2, 'command.invalid', /control characters/],
  ['bowl roll zzz 1', 1, 'game.unknown', /no game "zzz"/],
  ['replay zzz', 1, 'game.unknown', /no game "zzz"/],
  ['watch zzz', 1, 'game.unknown', /no game "zzz"/],
  ['replay BEGUN --at 9', 1, 'game.unknown-revision', /its last is 1/],
  ['replay BEGUN --at x', 2, 'usage.invalid', /whole number/],
  ['send FULL {"type":"JoinMatch","player":"Ben"}', 1, /^tetris\.(full|started)$/, /./],
  ['send BEGUN {"type":"RollBall","pins":1,"spin":2}', 2, 'command.invalid', /no field "spin"/],
  ['send BEGUN {"type":', 2, 'command.invalid', /not JSON/],
  ['send BEGUN null', 2, 'command.invalid', /JSON object/],
  ['dispute resolve BEGUN 1 upheld --by Kim --note n', 1, 'dispute.unknown', /no dispute 1/],
  ['score X 56', 1, 'bowling.too-many-pins', /frame 2/],
  ['score X 7?', 2, 'marks.unreadable', /character 4/],
  ['score', 2, 'usage.invalid', /marks/],
  ['audit', 2, 'usage.invalid', /a game, a file or --all/],
  ['audit BEGUN --all', 2, 'usage.invalid', /a game, a file or --all/],
  ['audit missing.csv', 2, 'file.unreadable', /missing.csv: there is no such file/],
  ['audit BEGUN --claim Ann', 2, 'usage.invalid', /Ann=120/],
  ['audit - --receipt -', 2, 'usage.invalid', /only once/],
  ['export', 2, 'usage.invalid', /a game or --all/],
  ['export BEGUN --format fumen', 2, 'export.wrong-format', /holds tetris/],
  ['list --from yesterday', 2, 'query.invalid', /YYYY-MM-DD/],
  ['standings --basis 220', 2, 'query.invalid', /both a basis and a percentage/],
  ['serve --port 70000', 2, 'usage.invalid', /0 to 65535/],
  ['serve --port 0 --cors nowhere', 2, 'serve.invalid-option', /--cors takes an address/],
  ['list --store nowhere', 2, 'store.invalid-url', /postgres/],
  ['watch BEGUN --server nowhere', 2, 'server.invalid-url', /address/],
  ['lsit', 2, 'usage.invalid', /Did you mean list\?/],
])('%j exits %i with %s, and stores nothing', async (call, exitCode, code, message) => {
  const { scorebook, games } = await storeOfGames();
  const args = call.split(' ').map(arg => games.get(arg) ?? arg);
  const before = await scorebook('export', '--all');

  const told = await scorebook(...args);
  expect(told).toEqual({ code: exitCode, out: '', err: expect.stringMatching(/^.+\n$/) });
  expect(told.err).toMatch(message);
  const failure = JSON.parse((await scorebook('--json', ...args)).err);
  expect(failure).toEqual({ code: expect.stringMatching(code), message: told.err.trim() });
  expect(await scorebook('export', '--all')).toEqual(before);
});

const unreadable = {
  'is cut': [history.slice(0, -40), /line 41 is cut short/],
  'is garbled': [history.replace('"revision":3,', '"revision":3,,'), /line 4 is garbled/],
  'has a newer event': [forge(history, events => (events[5].type = 'BallCurved')), /Revision 5 .*"BallCurved".* newer/],
  'has a newer format': [forge(history, events => (events[0].v = 2)), /format 2.* newer/],
} as const;

test.each(Object.entries(unreadable))(
  'a history that %s is unreadable to every call',
  async (_, [content, message]) => {
    const { scorebook, file, data } = openTerminal();
    for (const call of ['audit', 'import', 'replay', 'log']) {
      const result = await scorebook(call, file('game.jsonl', content));
      expect(result).toEqual({ code: 2, out: '', err: expect.stringMatching(message) });
    }
    expect(existsSync(data)).toBe(false);
  },
);

test('an unsound history is not imported', async () => {
  const { scorebook, file, data } = openTerminal();
  const forged = forge(history, events => (events[2].data.pins = 11));
  const result = await scorebook('import', file('game.jsonl', forged));
  expect(result).toEqual({ code: 1, out: '', err: expect.stringContaining('fails the rules check') });
  expect(existsSync(data)).toBe(false);
});

test('an ambiguous prefix asks for more of the id', async () => {
  const { scorebook, file } = openTerminal();
  for (const id of ['ab1', 'ab2']) {
    await scorebook(
      'import',
      file(
        'game.jsonl',
        forge(history, events => events.forEach(event => (event.game = id))),
      ),
    );
  }
  expect(await scorebook('replay', 'ab')).toMatchObject({ code: 1, err: expect.stringContaining('ab1, ab2') });
  expect((await scorebook('replay', 'AB2')).code).toBe(0);
});

test('text from files and arguments never reaches the terminal as control codes', async () => {
  const { scorebook, file } = openTerminal();
  const hostile = 'A\x1b[2J\x9b31m\x07\u202e';
  const renamed = parseHistory(history).map(event => ({ ...event, game: hostile }));
  const paths = [
    file('renamed.jsonl', fileOf(renamed)),
    file(
      'forged.jsonl',
      forge(history, events => (events[1].data.bowler = hostile)),
    ),
    file('sheet.csv', `bowler,marks,total\n${hostile},X 7/,12\nAnn,${hostile},3\n`),
    `${hostile}.csv`,
    `--${hostile}`,
  ];
  for (const path of paths) {
    for (const call of ['audit', 'import', 'replay', 'log', 'audit --json', 'import --json']) {
      const { out, err } = await scorebook(...call.split(' '), path);
      expect(out + err).not.toBe('');
      expect((out + err).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  }
});
