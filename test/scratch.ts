import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Takes a step of cleaning up, to run it later. */
export type AtEnd = (cleanUp: () => void | Promise<void>) => void;

/** An empty folder that is removed when the current test ends. */
export function scratchFolder(atEnd: AtEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'scorebook-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
