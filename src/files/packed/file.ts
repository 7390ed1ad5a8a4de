import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { prove, type History } from '../../audit/history.js';
import { emptyAggregate } from '../../commands/aggregate.js';
import { parseCommand } from '../../commands/parse.js';
import { record } from '../../commands/record.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { inputOf, type Input } from '../../io/source.js';
import type { Rulebook } from '../../commands/rulebook.js';
import { canonical } from '../../history/chain.js';
import { formatHistory } from '../../history/file.js';
import type { Page } from '../../store/event-store.js';
import { columnsSchema, commandsIn, next, toColumns, type Columns } from './columns.js';
import { isPacked, signature } from './header.js';
import { historiesIn } from './splitting.js';

const version = 1;
const headerLength = signature.length + 5;
const mebibyte = 2 ** 20;
const largestHistory = 512 * mebibyte;
const largestColumns = 64 * mebibyte;
const linesAtOnce = 200;
const charactersAtOnce = mebibyte;

/** Histories as only their commands, times and draws. The rules are deterministic, so these imply all the rest. */
export async function pack(
  rulebooks: readonly Rulebook[],
  histories: AsyncIterable<History> | Iterable<History>,
): Promise<Uint8Array> {
  const all: Columns[] = [];
  let size = 0;
  async function* measured(pages: History['pages']): AsyncIterable<Page> {
    for await (const page of pages) {
      size += Buffer.byteLength(formatHistory(page));
      if (size > largestHistory) throw tooLarge('This history', largestHistory);
      yield page;
    }
  }
  for await (const { game, pages } of histories) {
    const { findings, sound, rules } = await prove(rulebooks, { game, pages: measured(pages) });
    if (findings[0] || !rules)
      throw unpackable(game, `it fails the ${findings[0]?.check} check. ${findings[0]?.message}`);
    const { rulebook } = rules;
    // The handler records a command as it was parsed. Only a history that something else wrote can hold it in another form.
    const odd = sound.find(
      ({ command }) => command && canonical(parseCommand(rulebook, command.body)) !== canonical(command.body),
    );
    if (odd) throw unpackable(game, `the command at revision ${odd.revision} is not spelt as Scorebook records it.`);
    all.push(toColumns(sound, rulebook.kind, rulebook.rulesVersion));
  }

  const columns = Buffer.from(JSON.stringify(all));
  if (columns.length > largestColumns) throw tooLarge("This history's commands", largestColumns);
  // What could not be unpacked is refused now.
  for (const _ of historiesIn(columns, size, 'This history'));
  const header = Buffer.alloc(headerLength);
  header.set([...signature, version]);
  header.writeUInt32BE(size, signature.length + 1);
  // The best quality takes a second for each megabyte.
  const params = { [constants.BROTLI_PARAM_QUALITY]: columns.length < mebibyte ? 11 : 9 };
  return Buffer.concat([header, await promisify(brotliCompress)(columns, { params })]);
}

/** Unpacks a packed file to a history file, and checks each game's last hash. Any other file is returned as it is. */
export async function unpacked(
  rulebooks: readonly Rulebook[],
  input: Input,
  limit = largestHistory,
  signal?: AbortSignal,
): Promise<Input> {
  if (!(await isPacked(input))) return input;
  const { name } = input;
  if (input.size > largestColumns) throw tooLarge(name, largestColumns);
  const file = await buffer(input.chunks());
  const garbled = (why: string): Error =>
    new ScorebookError('history.unreadable', `${name} is cut short or garbled: ${why}.`);
  if (file.length <= headerLength) throw garbled('it ends in its header');
  if (file[signature.length] !== version) {
    throw new ScorebookError(
      'history.too-new',
      `${name} is packed in format ${file[signature.length]}: upgrade to read it.`,
    );
  }
  const size = file.readUInt32BE(signature.length + 1);
  if (size > limit) throw tooLarge(`${name}, unpacked,`, limit);

  const chunks: Buffer[] = [];
  let left = size;
  try {
    // Columns are shorter than the lines that they give. The factor allows for their names in a tiny game.
    const maxOutputLength = Math.min(largestColumns, 2 * size + 1);
    const text = await promisify(brotliDecompress)(file.subarray(headerLength), { maxOutputLength });
    for (const history of historiesIn(text, size, name)) {
      const columns = columnsSchema.safeParse(JSON.parse(history)).data;
      if (!columns?.form.length) throw new TypeError('it holds no columns');
      for (const page of decideAgain(rulebooks, columns)) {
        signal?.throwIfAborted();
        const chunk = Buffer.from(formatHistory(page));
        left -= chunk.length;
        if (left < 0) throw new RangeError('it holds more than its header says');
        chunks.push(chunk);
        await nextTurn();
      }
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw hasCode(error, 'history.too-new', 'history.too-large') ? error : garbled(messageOf(error).replace(/\.$/, ''));
  }
  if (left > 0) throw garbled('it holds less than its header says');
  return inputOf(name, size, async function* () {
    for (const chunk of chunks) yield nextTurn(chunk);
  });
}

function* decideAgain(rulebooks: readonly Rulebook[], columns: Columns): Iterable<Page> {
  const { game, kind, rulesVersion } = columns;
  const rulebook = rulebooks.find(each => each.kind === kind && each.rulesVersion === rulesVersion);
  if (!rulebook) {
    const needs = `Game ${game} is packed under version ${rulesVersion} of the rules of ${JSON.stringify(kind)}`;
    throw new ScorebookError(
      'history.too-new',
      `${needs}. Give their definition with --plugin or \`games\`, or upgrade.`,
    );
  }
  const draws = columns.draws.values();
  const chance = (bound: number): number => Math.abs(next(draws)) % bound;
  let aggregate = emptyAggregate(game, rulebook);
  const lines: string[] = [];
  for (const { body, origin, now } of commandsIn(columns)) {
    const before = aggregate;
    aggregate = record(before, parseCommand(rulebook, body), origin, { now, chance }, lines);
    if (aggregate === before) throw new RangeError(`a command of game ${game} causes nothing`);
    const characters = lines.reduce((sum, line) => sum + line.length, 0);
    if (lines.length >= linesAtOnce || characters > charactersAtOnce) yield lines.splice(0);
  }
  if (aggregate.hash !== columns.hash) throw new RangeError(`game ${game} does not come to its last hash`);
  if (lines.length > 0) yield lines;
}

function unpackable(game: string, why: string): ScorebookError {
  return new ScorebookError('history.unsound', `Game ${game} cannot be packed: ${why}`);
}

function tooLarge(what: string, limit: number): ScorebookError {
  return new ScorebookError(
    'history.too-large',
    `${what} is over the limit of ${limit / mebibyte} MiB for a packed file.`,
  );
}
