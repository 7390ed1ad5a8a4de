import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { damagedStore, denied, failed, full, readOnly, unreachable } from '../failures.js';

// The driver gives a result code to only some of its errors, so SQLite's fixed messages are matched instead.

export function isLocked(error: unknown): boolean {
  return isFromSqlite(error) && /database is locked|locking protocol/.test(messageOf(error));
}

/** Turns what SQLite or the file system threw into a sentence. Any other error is the caller's own, and is kept. */
export function sqliteFailure(error: unknown, path: string): unknown {
  const reason = messageOf(error);
  if (error instanceof ScorebookError) return error;
  if (hasCode(error, 'EACCES', 'EPERM', 'EROFS')) return readOnly(path);
  if (hasCode(error, 'ENOSPC', 'EDQUOT')) return full(path, 'the disk is full');
  if (hasCode(error, 'ENOTDIR', 'EEXIST')) return failed(path, 'a file stands where its folder should be');
  if (error instanceof Error && 'syscall' in error) return failed(path, reason);
  if (!isFromSqlite(error)) return error;
  if (isLocked(error)) return unreachable(path, 'another process keeps it locked');
  if (/readonly database/.test(reason)) return readOnly(path);
  if (/disk is full/.test(reason)) return full(path, 'the disk is full');
  if (couldNotGrow(error)) return full(path, 'the disk, a quota or a size limit stopped a write');
  if (/malformed|not a database|no such (table|column)|unsupported file format/.test(reason)) {
    return damagedStore(path, reason);
  }
  if (/unable to open/.test(reason)) return denied(path, 'it cannot be opened as a file');
  return failed(path, reason);
}

function isFromSqlite(error: unknown): boolean {
  return hasCode(error, 'ERR_SQLITE_ERROR');
}

function couldNotGrow(error: unknown): boolean {
  const [ioErrorWrite, ioErrorShmOpen, ioErrorShmSize] = [778, 4618, 4874];
  const code = error instanceof Error && 'errcode' in error ? error.errcode : undefined;
  return code === ioErrorWrite || code === ioErrorShmOpen || code === ioErrorShmSize;
}
