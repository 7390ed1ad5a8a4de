import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { ask, bowling, clientOf, hostMatch, rawSocket, roll } from '../server/serving.js';
import { launchServer } from './server-process.js';

const officials = ['host', 'operator'];
const moves = ['MoveLeft', 'MoveRight', 'MoveDown', 'Rotate', 'Hold', 'HardDrop'];
const dispute = { type: 'OpenDispute', by: 'A', against: 'A', reason: 'r' };
const closing = [
  { type: 'ResolveDispute', dispute: 1, outcome: 'upheld', by: 'A', note: 'n' },
  { type: 'AbandonGame', reason: 'r' },
];

const matchRights: [object, string[]][] = [
  ...moves.map((type): [object, string[]] => [{ type, player: 'A' }, ['A']]),
  [{ type: 'Tick' }, []],
  [{ type: 'RequestStones', player: 'A' }, ['A', ...officials]],
  [dispute, ['A', ...officials]],
  [{ type: 'LeaveMatch', player: 'A' }, ['A', ...officials]],
  ...[{ type: 'StartMatch' }, { type: 'PauseMatch' }, { type: 'ResumeMatch' }, ...closing].map(
    (command): [object, string[]] => [command, officials],
  ),
];

const bowlingCommands = [
  roll(1),
  { type: 'RecordFrame', balls: [1, 2] },
  { type: 'RecordTotal', bowler: 'A', total: 3 },
  { type: 'CorrectFrame', bowler: 'A', frame: 1, balls: [1, 1], reason: 'r', by: 'A' },
  dispute,
  ...closing,
];

test('each token is refused for everything that is not its own', async () => {
  const { url, operatorToken } = await launchServer();
  const client = clientOf(url);
  const [match, other] = [await hostMatch(client, ['A', 'B']), await hostMatch(client, ['A', 'B'])];
  const [A, B] = match.tokens;
  const lane = await client.create(bowling);
  const strangers = {
    nobody: undefined,
    otherHost: other.host,
    otherA: other.tokens[0],
    otherOperator: (await launchServer()).operatorToken,
    renamedSeat: B?.replace('seat-2', 'seat-1'),
    promotedSeat: B?.replace('seat-2', 'host'),
    promotedHost: match.host.replace('host', 'operator'),
  };
  async function admitted(game: string, body: object, host: string) {
    const names: string[] = [];
    for (const [name, token] of Object.entries({ ...strangers, A, B, host, operator: operatorToken })) {
      const { status } = await ask(`${url}/api/games/${game}/commands`, { body, token });
      if (status === 200 || status === 422) names.push(name);
      else expect([401, 403]).toContain(status);
    }
    return [body, names];
  }

  for (const [body, names] of matchRights) expect(await admitted(match.game, body, match.host)).toEqual([body, names]);
  for (const body of bowlingCommands) expect(await admitted(lane.game, body, lane.token)).toEqual([body, officials]);
});

test('the token of a seat that was given up does not serve the next player of that name', async () => {
  const client = clientOf((await launchServer()).url);
  const { game, host, tokens } = await hostMatch(client, ['A'], { players: 2 });
  const leave = { type: 'LeaveMatch', player: 'A' } as const;
  await client.send(game, leave, { token: host });
  await client.join(game, 'A');
  await expect(client.send(game, leave, { token: tokens[0] })).rejects.toMatchObject({ code: 'access.forbidden' });
  await expect(client.play(game, tokens[0])).rejects.toMatchObject({ code: 'access.forbidden' });
});

test('neither what a spectator reads nor the log holds a token, or a way to get one', async () => {
  const { url, operatorToken, output, stop } = await launchServer();
  const client = clientOf(url);
  const [createId, joinId] = [randomUUID(), randomUUID()];
  const { game, token: host } = await client.create({ type: 'HostMatch', players: 1 }, { commandId: createId });
  const { token, events } = await client.join(game, 'A', { commandId: joinId });
  await (await client.play(game, token)).send({ type: 'HardDrop' });
  await client.send(game, { type: 'PauseMatch' }, { token: operatorToken });
  for (const path of [`/api/games/${game}?token=${host}`, `/api/games/${host}`, `/${host}`]) await ask(url + path);
  await expect(rawSocket(url, `${game}/live?token=${token}`)).rejects.toThrow('400');

  const joinAgain = (commandId?: string) => client.join(game, 'A', { commandId });
  await expect(joinAgain()).rejects.toMatchObject({ code: 'tetris.duplicate-name' });
  await expect(joinAgain(events[0]?.command?.id)).rejects.toMatchObject({ code: 'tetris.duplicate-name' });
  const read = JSON.stringify([await client.export(game), await client.view(game), await client.audit(game)]);
  await client.close();
  await stop();

  const log = output.stderr
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
  expect(log).toContainEqual(expect.objectContaining({ route: '/api/games/:game/commands', game, status: 200 }));
  for (const secret of [host, token, operatorToken, createId, joinId])
    expect(read + output.stderr).not.toContain(secret);
});
