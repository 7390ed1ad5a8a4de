import { readdirSync, readFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { openInput } from '../../src/io/source.js';
import { streamTypesWith } from '../../src/games/stream-types.js';
import { parseHistories } from '../../src/history/file.js';
import { auditFile, ScorebookError } from '../../src/index.js';
import { columnsSchema } from '../../src/files/packed/columns.js';
import { pack } from '../../src/files/packed/file.js';
import { unpacked } from '../../src/files/packed/unpack.js';
import { openFile } from '../../src/services/files/uploads.js';
import { localCall } from '../../src/runtime/job.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { rounds } from '../effort.js';
import { forge } from '../forge.js';
import { darts, throwDarts } from '../games/darts.js';
import { collect } from '../store/sample-stores.js';
import { ask, serveInProcess } from '../server/serving.js';

const games = streamTypesWith();
const golden = readFileSync('test/golden/packed-1/games.sbk');
const plain = ['bowling', 'classic', 'guideline']
  .map(name => readFileSync(`test/golden/format-1/${name}.jsonl`))
  .join('');
const unpack = async (bytes: Uint8Array, limit?: number) =>
  Buffer.concat(await collect((await unpacked(games, await openInput(bytes), limit)).chunks())).toString();

async function packFile(path: string) {
  const histories = await collect(parseHistories(await openInput(path)));
  return pack(
    games,
    histories.map(({ game, lines }) => ({ game, pages: [lines] })),
  );
}

function withColumns(change: (all) => unknown) {
  const all = JSON.parse(brotliDecompressSync(golden.subarray(9)).toString());
  change(all);
  return Buffer.concat([golden.subarray(0, 9), brotliCompressSync(JSON.stringify(all), { params: { 1: 1 } })]);
}

test('the golden packed file gives the very bytes of the golden histories', async () => {
  expect(await unpack(golden)).toBe(plain);
});

const histories = ['test/golden', 'examples'].flatMap(folder =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap(name =>
    // Packing replays a game, and members-1 holds one that is not built in.
    name.endsWith('.jsonl') && !name.endsWith('tables.jsonl') && !name.startsWith('members-1')
      ? [`${folder}/${name}`]
      : [],
  ),
);
test.each(histories)('%s comes back byte for byte', async path => {
  const withoutReceipts = readFileSync(path, 'utf8').replaceAll(/^\{(?!"at").*\n/gm, '');
  expect(await unpack(await packFile(path))).toBe(withoutReceipts);
});

test("a program's game is packed, imported and checked against its receipt", async () => {
  const book = await openBook({ store: ':memory:', games: [darts] });
  const game = await throwDarts(book, 20, 5);
  const packed = await book.export(game, { format: 'packed' });
  const report = await auditFile(packed, { games: [darts], receipt: await book.receipt(game) });
  expect(report.games[0].checks.receipt).toBe('passed');
  await expect(auditFile(packed)).rejects.toThrow('of the rules of "darts". Give their definition');

  const other = await openBook({ store: ':memory:', games: [darts] });
  await other.import(packed);
  expect(await other.export(game)).toBe(await book.export(game));
});

test.each([
  [events => (events[1].data.pins = 9), "it fails the rules check. A's first ball in frame 1"],
  [events => (events[0].command.body.bowlers = [' A']), 'revision 0 is not spelt as Scorebook records it'],
])('a history that could not be unpacked is refused for packing (%#)', async (change, message) => {
  const honest = await openBook();
  const game = await bowl(honest, 7);
  const { book, store } = await openBookAndStore();
  const { lines } = (await collect(parseHistories(await openInput(forge(await honest.export(game), change)))))[0];
  await store.append(game, 0, lines);
  await expect(book.export(game, { format: 'packed' })).rejects.toThrow(message);
});

test('a file that is cut or garbled anywhere is refused, or gives the same history', async () => {
  const place = fc.integer({ min: 4, max: golden.length - 1 });
  const cut = place.map(end => golden.subarray(0, end));
  const garbled = fc
    .tuple(place, fc.nat(7))
    .map(([at, bit]) => golden.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte)));
  const edited = fc
    .tuple(
      fc.nat(),
      fc.constantFrom('form', 'at', 'draws', 'input', 'forms', 'fields', 'ids'),
      fc.nat(),
      fc.oneof(fc.integer(), fc.jsonValue()),
    )
    .map(([game, column, index, value]) =>
      withColumns(all => {
        const values = all[game % all.length][column];
        values[index % (values.length + 1)] = value;
      }),
    );
  await fc.assert(
    fc.asyncProperty(fc.oneof(cut, garbled, edited), async bytes => {
      const result = await unpack(bytes).catch(error => error);
      if (result instanceof ScorebookError) expect(result.code).toMatch(/^history\./);
      else expect(result).toBe(plain);
    }),
    { numRuns: rounds(60) },
  );
});

test('a command that is moved in time is refused, though the history keeps its length', async () => {
  await expect(unpack(withColumns(all => (all[0].at[1] += 1)))).rejects.toThrow('does not come to its last hash');
});

test('an oversized file is refused by its header, and one whose header lies as soon as that shows', async () => {
  await expect(unpack(golden, 1000)).rejects.toMatchObject({ code: 'history.too-large' });
  const lying = Buffer.concat([
    golden.subarray(0, 9),
    brotliCompressSync(Buffer.alloc(20_000_000, ' '), { params: { 1: 1 } }),
  ]);
  await expect(unpack(lying)).rejects.toThrow('cut short or garbled');
  const shorter = Buffer.from(golden);
  shorter.writeUInt32BE(50_000, 5);
  await expect(unpack(shorter)).rejects.toThrow('it holds more than its header says');
  await expect(unpack(Buffer.from(golden).fill(2, 4, 5))).rejects.toMatchObject({ code: 'history.too-new' });
});

test('of many wrong items in a list, only the first is looked at', () => {
  const [columns] = JSON.parse(brotliDecompressSync(golden.subarray(9)).toString());
  const wrong = Object.defineProperty([null], 1, { get: () => expect.unreachable() });
  for (const name of ['forms', 'fields', 'ids'])
    expect(columnsSchema.safeParse({ ...columns, [name]: wrong }).success).toBe(false);
});

/** A few hundred bytes whose header claims 60 MB. */
function tiny(columns: string) {
  const header = Buffer.from(golden.subarray(0, 9));
  header.writeUInt32BE(60_000_000, 5);
  return Buffer.concat([header, brotliCompressSync(columns, { params: { 1: 2 } })]);
}

test.each([
  ['histories', `[${'{},'.repeat(2_000_000)}{}]`, 'history.unreadable'],
  ['objects in one history', `[{"forms":[${'{},'.repeat(2_000_000)}{}]}]`, 'history.too-large'],
  ['numbers', `[{"form":[${'0,'.repeat(4_000_000)}0]}]`, 'history.too-large'],
  ['nested lists', '['.repeat(2_000_000), 'history.too-large'],
])('a small file of millions of %s is refused before they are parsed', async (_, columns, code) => {
  const parse = vi.spyOn(JSON, 'parse');
  await expect(unpack(tiny(columns))).rejects.toMatchObject({ code });
  expect(parse.mock.calls.filter(([text]) => text.length > 100_000)).toHaveLength(0);
});

test('the terminal and the server refuse such a file alike', async () => {
  const bytes = tiny(`[{"forms":[${'{},'.repeat(2_000_000)}{}]}]`);
  const [{ scorebook, file }, { url }] = [openTerminal(), await serveInProcess()];
  const words = expect.stringContaining('has more values in one history');
  expect(await scorebook('audit', file('tiny.sbk', bytes))).toMatchObject({ code: 2, err: words });
  expect(await ask(`${url}/api/unpack`, { body: bytes })).toMatchObject({ status: 413, json: { detail: words } });
});

test('a long text that every line would repeat is refused', async () => {
  const bytes = withColumns(all => (all[0].forms[1].sender = 'x'.repeat(2000)));
  await expect(unpack(bytes)).rejects.toThrow('it holds no columns');
});

test('brackets, commas and quotes in a name do not split a history', async () => {
  const book = await openBook();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['A"}]},{\\', 'B]'] });
  expect(await unpack(await book.export(game, { format: 'packed' }))).toBe(await book.export(game));
});

test('unpacking stops when its caller has left, and so does reading what was unpacked', async () => {
  const caller = new AbortController();
  const open = () => openFile(games, golden, { ...localCall, isRemote: true, signal: caller.signal });
  const opened = await open();
  const unpacking = open();
  caller.abort(new Error('The caller has gone.'));
  await expect(unpacking).rejects.toBe(caller.signal.reason);
  await expect(collect(opened.chunks())).rejects.toBe(caller.signal.reason);
});

test('the terminal reads a packed file like any history, and writes none to a screen', async () => {
  const { scorebook, start, file } = openTerminal();
  const path = 'test/golden/format-1/guideline.jsonl';
  const packed = file('match.sbk', await packFile(path));
  for (const call of ['log', 'replay', 'audit'])
    expect(await scorebook(call, packed)).toEqual(await scorebook(call, path));
  expect((await scorebook('import', packed)).code).toBe(0);
  const { game } = JSON.parse(readFileSync(path, 'utf8').split('\n')[0]);
  const onScreen = await start(['export', game, '--format', 'packed'], { screen: { columns: 80, rows: 24 } }).ended;
  expect(onScreen).toMatchObject({ code: 2, out: '', err: expect.stringContaining('Send it to a file') });
});

test('the server packs, unpacks, audits and imports, and compresses a plain download', async () => {
  const { url, client, operatorToken: token } = await serveInProcess();
  expect((await client.auditFile(golden)).games.map(({ checks }) => checks.rules)).not.toContain('failed');
  const { game } = (await client.import(golden, { token })).games.at(-1);
  const packed = await client.export(game, { format: 'packed' });
  expect((await ask(`${url}/api/unpack`, { body: packed })).body).toBe(await client.export(game));
  expect((await ask(`${url}/api/unpack`, { body: packed.subarray(0, 50) })).status).toBe(400);

  const encodingFor = async headers =>
    (await ask(`${url}/api/games/${game}/history`, { headers })).headers['content-encoding'];
  expect([await encodingFor({ 'accept-encoding': 'gzip' }), await encodingFor({})]).toEqual(['gzip', undefined]);
});
