import { randomBytes } from 'node:crypto';
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';

const reasons: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Whether there is a file for a new backup to replace. It refuses one that is plainly something else. */
export async function hasEarlierBackup(path: string): Promise<boolean> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw unwritable(path, 'it is not a plain file');
    if (stats.size === 0) return false;
    if ((await firstCharacter(path)) !== '{') throw unwritable(path, 'it is there already, and is not a backup');
    return true;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return false;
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

async function firstCharacter(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(1) }).finally(() => file.close());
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
