import { randomBytes } from 'node:crypto';
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { parseObject } from '../../history/damage.js';
import { recordSchema } from './format.js';

/** More than the last line of a backup takes. */
const tailBytes = 512;

const reasons: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** The file that a new backup is to replace, if there is one. It refuses one that is plainly something else. */
export async function earlierBackup(path: string): Promise<{ readonly events: number } | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw unwritable(path, 'it is not a plain file');
    if (stats.size === 0) return undefined;
    if ((await textAt(path, 0, 1)) !== '{') throw unwritable(path, 'it is there already, and is not a backup');
    const tail = await textAt(path, Math.max(0, stats.size - tailBytes), tailBytes);
    const last = recordSchema.safeParse(parseObject(tail.trimEnd().split('\n').at(-1) ?? '')).data;
    return { events: last && 'end' in last ? last.end.events : 0 };
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw failure(path, error);
  }
}

/** Writes a file that only its owner may read, under another name. It takes its place once `check` has passed it. */
export async function replaceFile<Result extends { readonly file: string }>(
  path: string,
  pieces: AsyncIterable<string>,
  check: (unfinished: string) => Promise<Result>,
): Promise<Result> {
  // A link, as to another disk, is kept.
  const followed = (name: string): Promise<string> => realpath(name).catch(() => name);
  const unfinished = `${await followed(path)}.${randomBytes(4).toString('hex')}.unfinished`;
  try {
    await writeFile(unfinished, pieces, { mode: 0o600, flag: 'wx', flush: true });
    const result = await check(unfinished);
    const target = await followed(result.file);
    await rename(unfinished, target);
    await syncFolder(dirname(target));
    return result;
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => {});
    throw failure(path, error);
  }
}

async function textAt(path: string, position: number, length: number): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(length), position }).finally(() => file.close());
  return buffer.toString('utf8', 0, bytesRead);
}

/** Makes a rename survive a power cut. Some systems cannot do that, and there the rename stands all the same. */
async function syncFolder(path: string): Promise<void> {
  await open(path)
    .then(folder => folder.sync().finally(() => folder.close()))
    .catch(() => {});
}

function failure(path: string, error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  return unwritable(path, reasons[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
}

function unwritable(path: string, reason: string): ScorebookError {
  return new ScorebookError('file.unwritable', `Cannot write ${path}: ${reason}.`);
}
