import { expect, test } from 'vitest';
import { openBook } from '../books.js';
import { Recording } from '../domain/tetris/recording.js';
import { refusal } from '../domain/tetris/table.js';

test.each([
  { players: 0 },
  { players: 17 },
  { tickMs: 49 },
  { tickMs: 60_001 },
  { width: 3 },
  { width: 101 },
  { height: 3 },
  { timeLimitMs: 0 },
  { rules: 'modern' },
  { seed: 1.5 },
  { seed: '' },
  { speed: 3 },
])('HostMatch with %j is refused by the name of the field', async settings => {
  const book = await openBook();
  const message = expect.stringContaining(Object.keys(settings)[0]);
  await expect(book.create({ type: 'HostMatch', players: 1, ...settings })).rejects.toMatchObject({ message });
});

test('a match is played through the library, and only the clock may tick', async () => {
  const book = await openBook();
  const { game } = await book.create({ type: 'HostMatch', players: 1, tickMs: 60_000, seed: 'demo' });
  await book.send(game, { type: 'JoinMatch', player: 'A' });
  await book.send(game, { type: 'HardDrop', player: 'A', stone: 1 });
  expect((await book.send(game, { type: 'HardDrop', player: 'A', stone: 1 })).events).toEqual([]);
  expect((await book.view(game)).players[0]).toMatchObject({ stones: 1, falling: { number: 2 } });
  await expect(book.send(game, { type: 'Tick' })).rejects.toEqual(refusal('access.forbidden'));
  expect((await book.audit(game)).ok).toBe(true);
});

test.each([
  [{ type: 'MoveLeft', player: 'A' }, ['seat:1']],
  [{ type: 'RequestStones', player: 'A' }, ['seat:1', 'host']],
  [{ type: 'LeaveMatch', player: 'A' }, ['seat:1', 'host']],
  [{ type: 'OpenDispute', by: 'B', against: 'A', reason: 'Too high' }, ['seat:2', 'host']],
  [{ type: 'PauseMatch' }, ['host']],
  [{ type: 'AbandonGame', reason: 'Late' }, ['host']],
  [{ type: 'Tick' }, ['clock']],
])('%j may come only from %j', (command, allowed) => {
  for (const sender of ['guest', 'seat:1', 'seat:2', 'host', 'clock']) {
    const sending = () => new Recording({}, ['A', 'B']).send(command, sender);
    if (allowed.includes(sender)) expect(sending).not.toThrow();
    else expect(sending).toThrow(refusal(expect.stringMatching(/^access\./)));
  }
});

test('the token of a seat given up in the lobby does not pass to a newcomer of the same name', () => {
  const recording = new Recording({ players: 2 }, ['A']);
  recording.send({ type: 'LeaveMatch', player: 'A' }, 'seat:1');
  recording.send({ type: 'JoinMatch', player: 'A' }, 'guest');
  expect(() => recording.send({ type: 'LeaveMatch', player: 'A' }, 'seat:1')).toThrow(refusal('access.forbidden'));
});
