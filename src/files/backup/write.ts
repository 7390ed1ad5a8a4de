import { createHash } from 'node:crypto';
import type { Chains } from '../../history/damage.js';
import type { StreamSource } from '../../history/loader.js';
import { version, type BackupRecord, type Header, type PlacedCheckpoint, type StoredLine } from './format.js';

/** All that a backup holds. */
export interface Contents extends Pick<Header, 'at' | 'secret'> {
  readonly metadata: ReadonlyMap<string, string>;
  /** In the order of the store's feed. */
  readonly pages: AsyncIterable<readonly (StoredLine | PlacedCheckpoint)[]>;
  /** The store, which tells a deleted stream from a damaged one. */
  readonly source: StreamSource;
}

const entriesAtOnce = 500;

/** The text of a backup, in pieces. `chains` learns which streams are sound. */
export async function* formatBackup(
  { at, secret, metadata, pages, source }: Contents,
  chains: Chains,
): AsyncIterable<string> {
  // Events have their hashes. The checksum covers what has none.
  const checksum = createHash('sha256');
  function checksummed(record: Header | BackupRecord): string {
    const line = lineOf(record);
    checksum.update(line);
    return line;
  }

  yield checksummed({ backup: 'scorebook', version, at, secret });
  for (const [name, value] of metadata) yield checksummed({ metadata: name, value });
  for await (const page of pages) {
    let text = '';
    for (const item of page) {
      if ('checkpoint' in item) text += checksummed(item);
      else if (chains.add(item.game, item.line)) text += `${item.line}\n`;
    }
    yield text;
  }

  await chains.forgetDeleted(source);
  const entries = chains.damaged().map(({ game, revision }) => lineOf({ stream: game, damagedAt: revision }));
  const totals = { streams: entries.length, events: 0 };
  for (const [stream, { events, hash }] of chains.sound()) {
    totals.streams += 1;
    totals.events += events;
    if (entries.push(lineOf({ stream, events, hash })) >= entriesAtOnce) yield entries.splice(0).join('');
  }
  yield entries.join('') + lineOf({ end: { ...totals, checksum: checksum.digest('hex') } });
}

function lineOf(record: Header | BackupRecord): string {
  return `${JSON.stringify(record)}\n`;
}
