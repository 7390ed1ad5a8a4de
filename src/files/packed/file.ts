import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { prove, type History } from '../../audit/history.js';
import { parseCommand } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { canonical } from '../../history/chain.js';
import { formatHistory } from '../../history/file.js';
import type { Page } from '../../store/event-store.js';
import { toColumns, type Columns } from './columns.js';
import { headerLength, largestColumns, largestHistory, mebibyte, signature, tooLarge, version } from './header.js';
import { historiesIn } from './splitting.js';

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

function unpackable(game: string, why: string): ScorebookError {
  return new ScorebookError('history.unsound', `Game ${game} cannot be packed: ${why}`);
}
