import { createHash } from 'node:crypto';
import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { emptyChain, extend, type ChainEnd, type Damage } from '../../history/damage.js';
import { parseObject } from '../../io/json.js';
import { longestLine } from '../../history/evidence.js';
import { isHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import { headerSchema, opening, recordSchema, version } from './format.js';
import type { BackupRecord, Header, PlacedCheckpoint, StoredLine } from './format.js';

/** What a whole reading of a backup has found. */
export interface CheckedBackup extends Pick<Header, 'at' | 'secret'> {
  /** Tells this backup from any other. */
  readonly checksum: string;
  readonly metadata: ReadonlyMap<string, string>;
  /** The streams that are as the manifest says, and the number of their events. */
  readonly sound: ReadonlySet<string>;
  readonly events: number;
  /** Damaged in the store that was backed up, or since then in the file. */
  readonly damaged: readonly Damage[];
}

export interface NumberedLine extends StoredLine {
  readonly revision: number;
}

type Entry = NumberedLine | (BackupRecord & { readonly text: string });

/** Reads all of a backup. It refuses one that is cut short, or that is garbled anywhere but in its streams. */
export async function checkBackup(input: Input): Promise<CheckedBackup> {
  const { header, text } = await headerOf(input);
  const checksum = createHash('sha256').update(`${text}\n`);
  const [ends, metadata] = [new Map<string, ChainEnd>(), new Map<string, string>()];
  const [sound, damaged] = [new Set<string>(), [] as Damage[]];
  let events = 0;
  let end: Extract<BackupRecord, { end: unknown }>['end'] | undefined;

  for await (const entries of entriesIn(input, ends)) {
    for (const entry of entries) {
      if (end) throw garbled(input, 'it goes on after its manifest');
      if ('end' in entry) end = entry.end;
      if ('value' in entry) checksum.update(`${entry.text}\n`);
      if ('metadata' in entry) metadata.set(entry.metadata, entry.value);
      if (!('stream' in entry)) continue;
      const found = ends.get(entry.stream) ?? emptyChain;
      ends.delete(entry.stream);
      if ('hash' in entry && entry.hash === found.hash && found.events > 0) {
        sound.add(entry.stream);
        events += found.events;
      } else {
        damaged.push({ game: entry.stream, revision: found.events });
      }
    }
  }

  if (!end) {
    const message = `${input.name} is cut short: it does not end with its manifest. Use another backup.`;
    throw new ScorebookError('backup.cut-short', message);
  }
  if (end.checksum !== checksum.digest('hex')) throw garbled(input, 'its secret, grants or checkpoints are changed');
  // These have lost their line of the manifest, so nothing shows that they are whole.
  for (const [game, found] of ends) damaged.push({ game, revision: found.events });
  if (sound.size + damaged.length < end.streams) throw garbled(input, 'it lacks games that it cannot name');
  return { at: header.at, secret: header.secret, checksum: end.checksum, metadata, sound, events, damaged };
}

/** The lines of a checked backup's sound streams, with the checkpoints in their places among them. */
export async function* soundPages(
  input: Input,
  { sound, events }: CheckedBackup,
): AsyncIterable<readonly (NumberedLine | PlacedCheckpoint)[]> {
  let left = events;
  for await (const entries of entriesIn(input, new Map())) {
    const page: (NumberedLine | PlacedCheckpoint)[] = [];
    for (const entry of entries) {
      if ('checkpoint' in entry) page.push(entry);
      if (!('line' in entry) || !sound.has(entry.game)) continue;
      page.push(entry);
      left -= 1;
    }
    yield page;
  }
  if (left !== 0) throw garbled(input, 'it changed while it was read');
}

/** The sound streams that a backup's manifest lists. Nothing else is parsed, or checked. */
export async function* manifestOf(input: Input): AsyncIterable<Extract<BackupRecord, { hash: string }>> {
  for await (const lines of await linesOf(input)) {
    for (const line of lines) {
      const record = line.includes('"stream":') ? recordSchema.safeParse(parseObject(line)).data : undefined;
      if (record && 'hash' in record) yield record;
    }
  }
}

/** Passes over every line that is garbled, or that does not follow from its stream's last. The manifest misses those. */
async function* entriesIn(input: Input, ends: Map<string, ChainEnd>): AsyncIterable<Entry[]> {
  for await (const lines of await linesOf(input)) {
    const entries: Entry[] = [];
    for (const line of lines) {
      const value: Partial<Recorded> | undefined = parseObject(line);
      if (typeof value?.game === 'string') {
        const end = extend(ends.get(value.game) ?? emptyChain, value.game, line, value);
        if (!end) continue;
        ends.set(value.game, end);
        entries.push({ game: value.game, line, revision: end.events - 1 });
      } else {
        const record = value && recordSchema.safeParse(value).data;
        if (record) entries.push({ ...record, text: line });
      }
    }
    yield entries;
  }
}

async function headerOf(input: Input): Promise<{ header: Header; text: string }> {
  let text: string | undefined;
  for await (const lines of await linesOf(input)) {
    text = lines.find(line => line !== '');
    if (text !== undefined) break;
  }
  if (!text?.startsWith(opening)) {
    const isPlain = text?.startsWith('{"at":') && (await isHistory(input));
    const advice = isPlain ? 'It seems to be a history, which "scorebook import" takes.' : 'It does not begin as one.';
    throw new ScorebookError('backup.unreadable', `${input.name} is not a backup. ${text ? advice : 'It is empty.'}`);
  }
  const value: Partial<Record<keyof Header, unknown>> | undefined = parseObject(text);
  if (typeof value?.version === 'number' && value.version > version) {
    const message = `${input.name} is a backup in format ${value.version}, and this release reads format ${version}. Upgrade Scorebook.`;
    throw new ScorebookError('backup.too-new', message);
  }
  const header = headerSchema.safeParse(value).data;
  if (header) return { header, text };
  throw garbled(input, 'its first line cannot be read');
}

async function linesOf(input: Input): Promise<AsyncIterable<readonly string[]>> {
  // Detection is of no use here: one garbled byte would make it misread every accent in the file.
  return (await input.text('utf-8')).lines(line => garbled(input, `line ${line} is far too long`), longestLine);
}

function garbled({ name }: Input, why: string): ScorebookError {
  return new ScorebookError('backup.garbled', `${name} is garbled: ${why}. Use another backup.`);
}
