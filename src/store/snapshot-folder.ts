import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { Lazy } from '../concurrency/lazy.js';
import { hasCode } from '../errors/scorebook-error.js';
import type { Parts, SnapshotStore } from '../history/snapshots.js';
import { nextTurn } from '../io/platform.js';
import { editMark, type EventStore } from './event-store.js';

export interface SnapshotSettings {
  /** Names the code. Unless given it is the build's own stamp, and code that was not built keeps no snapshots. */
  readonly build?: string;
  readonly spacing?: number;
  /** When the folder holds more, the files that were written longest ago are removed. */
  readonly mostBytes?: number;
}

/** About 2,000 events of a match, which take a new process a twentieth of a second to fold. */
const usualSpacing = 500_000;
const usualMostBytes = 256 * 2 ** 20;
/** Counting each file as this much at least also bounds their number. */
const leastBytes = 256 * 2 ** 10;
/** Each part is preceded by its length, and by a checksum of all the parts up to it. A length of 0 ends the file. */
const prefixBytes = 8;

/**
 * Keeps each snapshot in a file of its own. A file is written aside and then renamed, so processes need no lock, and
 * nothing here waits for the disk on the caller's thread.
 */
export class SnapshotFolder implements SnapshotStore {
  readonly spacing: number;
  readonly #mostBytes: number;
  readonly #build: Lazy<string | undefined>;
  /** What the store said of edits when this process first asked. A state in memory may be older than a later edit. */
  readonly #firstStamp = new Lazy(() => this.#stamp());
  /** A part that was read or written once, such as an old week of a league, need not be serialised again. */
  readonly #serialised = new WeakMap<object, Buffer>();
  readonly #waiting = new Map<string, Iterable<unknown>>();
  #writing: Promise<void> | undefined;
  #bytesSincePruning = Infinity;

  constructor(
    private readonly folder: string,
    private readonly store: Pick<EventStore, 'getMetadata'>,
    { build, spacing = usualSpacing, mostBytes = usualMostBytes }: SnapshotSettings = {},
  ) {
    [this.spacing, this.#mostBytes] = [spacing, mostBytes];
    this.#build = new Lazy(
      async () => build ?? readFile(new URL('../build.txt', import.meta.url), 'utf8').catch(() => undefined),
    );
  }

  async read(name: string): Promise<Parts | undefined> {
    if ((await this.#firstStamp.get()) === undefined) return undefined;
    const file = await readFile(join(this.folder, name)).catch(() => undefined);
    const [label, ...parts] = (file && partsIn(file)) ?? [];
    if (!label || label.toString() !== `${name} ${await this.#stamp()}`) return undefined;
    const serialised = this.#serialised;
    return {
      get left() {
        return parts.length;
      },
      async next<Part>() {
        const bytes = await nextTurn(parts.shift() as Buffer);
        const part = deserialize(bytes) as Part;
        if (typeof part === 'object' && part !== null) serialised.set(part, bytes);
        return part;
      },
    };
  }

  write(name: string, parts: Iterable<unknown>): void {
    this.#waiting.set(name, parts);
    this.#writing ??= this.#writeAll();
  }

  async clear(): Promise<void> {
    this.#waiting.clear();
    await this.#writing;
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  async close(): Promise<void> {
    await this.#writing;
  }

  /** Node's version is in it because the rules lean on its Unicode tables, and the files on its serialiser. */
  async #stamp(): Promise<string | undefined> {
    const build = await this.#build.get();
    return build && `${build} ${process.version} ${await this.store.getMetadata(editMark)}`;
  }

  async #writeAll(): Promise<void> {
    await nextTurn(undefined);
    for (const [name, parts] of this.#waiting) {
      this.#waiting.delete(name);
      // A disk that is full or read-only only makes the next start slower.
      await this.#writeOne(name, parts).catch(() => {});
    }
    this.#writing = undefined;
  }

  async #writeOne(name: string, parts: Iterable<unknown>): Promise<void> {
    const stamp = await this.#firstStamp.get();
    if (stamp === undefined || stamp !== (await this.#stamp())) return;
    // Not recursive: where there is no data folder, a reader must not make one.
    await mkdir(this.folder, { mode: 0o700 }).catch((error: unknown) => {
      if (!hasCode(error, 'EEXIST')) throw error;
    });
    const aside = join(this.folder, `${randomUUID()}.new`);
    try {
      await writeFile(aside, this.#framed(`${name} ${stamp}`, parts), { mode: 0o600 });
      this.#bytesSincePruning += Math.max(leastBytes, (await stat(aside)).size);
      await rename(aside, join(this.folder, name));
    } finally {
      await rm(aside, { force: true });
    }
    if (this.#bytesSincePruning > this.#mostBytes / 10) await this.#prune();
  }

  *#framed(label: string, parts: Iterable<unknown>): Iterable<Buffer> {
    let checksum = 0;
    const frame = (bytes: Buffer): Buffer => {
      const prefix = Buffer.alloc(prefixBytes);
      checksum = crc32(bytes, checksum);
      prefix.writeUInt32LE(bytes.length, 0);
      prefix.writeUInt32LE(checksum, 4);
      return Buffer.concat([prefix, bytes]);
    };
    yield frame(Buffer.from(label));
    for (const part of parts) yield frame(this.#serialise(part));
    yield Buffer.alloc(prefixBytes);
  }

  #serialise(part: unknown): Buffer {
    if (typeof part !== 'object' || part === null) return serialize(part);
    const bytes = this.#serialised.get(part) ?? serialize(part);
    this.#serialised.set(part, bytes);
    return bytes;
  }

  async #prune(): Promise<void> {
    this.#bytesSincePruning = 0;
    const files: { path: string; size: number; mtimeMs: number }[] = [];
    for (const path of (await readdir(this.folder)).map(name => join(this.folder, name))) {
      // Another process may just have removed it.
      const stats = await stat(path).catch(() => undefined);
      if (stats) files.push({ path, size: stats.size, mtimeMs: stats.mtimeMs });
    }
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      bytes += Math.max(leastBytes, size);
      if (bytes > this.#mostBytes) await rm(path, { force: true });
    }
  }
}

/** Undefined if the file is cut short or garbled. */
function partsIn(file: Buffer): Buffer[] | undefined {
  const parts: Buffer[] = [];
  for (let [place, checksum] = [0, 0]; place + prefixBytes <= file.length;) {
    const [length, start] = [file.readUInt32LE(place), place + prefixBytes];
    if (length === 0) return start === file.length ? parts : undefined;
    const part = file.subarray(start, start + length);
    checksum = crc32(part, checksum);
    if (checksum !== file.readUInt32LE(place + 4)) return undefined;
    parts.push(part);
    place = start + length;
  }
  return undefined;
}
