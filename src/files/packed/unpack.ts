import { emptyAggregate } from '../../commands/aggregate.js';
import { parseCommand } from '../../commands/parse.js';
import { record } from '../../commands/record.js';
import type { Rulebook } from '../../commands/rulebook.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { formatHistory } from '../../history/file.js';
import { decompress, nextTurn } from '../../io/platform.js';
import type { Input } from '../../io/source.js';
import { unicodeInput } from '../../io/unicode-input.js';
import type { Page } from '../../store/event-store.js';
import { columnsSchema, commandsIn, next, type Columns } from './columns.js';
import {
  headerLength,
  isPacked,
  largestColumns,
  largestHistory,
  mebibyte,
  signature,
  tooLarge,
  version,
} from './header.js';
import { historiesIn } from './splitting.js';

const linesAtOnce = 200;
const charactersAtOnce = mebibyte;
const encoder = new TextEncoder();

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
  const file = await bytesOf(input);
  const garbled = (why: string): Error =>
    new ScorebookError('history.unreadable', `${name} is cut short or garbled: ${why}.`);
  if (file.length <= headerLength) throw garbled('it ends in its header');
  if (file[signature.length] !== version) {
    throw new ScorebookError(
      'history.too-new',
      `${name} is packed in format ${file[signature.length]}: upgrade to read it.`,
    );
  }
  const size = new DataView(file.buffer).getUint32(signature.length + 1);
  if (size > limit) throw tooLarge(`${name}, unpacked,`, limit);

  const chunks: Uint8Array[] = [];
  let left = size;
  try {
    // Columns are shorter than the lines that they give. The factor allows for their names in a tiny game.
    const text = await decompress(file.subarray(headerLength), Math.min(largestColumns, 2 * size + 1));
    for (const history of historiesIn(text, size, name)) {
      const columns = columnsSchema.safeParse(JSON.parse(history)).data;
      if (!columns?.form.length) throw new TypeError('it holds no columns');
      for (const page of decideAgain(rulebooks, columns)) {
        signal?.throwIfAborted();
        const chunk = encoder.encode(formatHistory(page));
        left -= chunk.length;
        if (left < 0) throw new RangeError('it holds more than its header says');
        chunks.push(await nextTurn(chunk));
      }
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw hasCode(error, 'history.too-new', 'history.too-large') ? error : garbled(messageOf(error).replace(/\.$/, ''));
  }
  if (left > 0) throw garbled('it holds less than its header says');
  return unicodeInput(name, size, async function* () {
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

async function bytesOf(input: Input): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of input.chunks()) chunks.push(new Uint8Array(chunk));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
