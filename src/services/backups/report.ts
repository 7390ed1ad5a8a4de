import type { CheckedBackup } from '../../files/backup/read.js';
import type { Damage } from '../../history/damage.js';
import { categoryOf } from '../../history/streams.js';

/** What a backup holds. */
export interface BackupReport {
  /** Whether nothing is `damaged`. */
  readonly ok: boolean;
  /** The file that was written, or read. */
  readonly file: string;
  /** When the backup was taken. */
  readonly at: string;
  readonly games: number;
  readonly leagues: number;
  readonly events: number;
  /** The games and leagues that are left out, each with the first revision that is garbled or missing. */
  readonly damaged: readonly Damage[];
}

export function reportOn(file: string, { at, sound, events, damaged }: CheckedBackup): BackupReport {
  let leagues = 0;
  for (const stream of sound) if (categoryOf(stream) === 'league') leagues += 1;
  return { ok: damaged.length === 0, file, at, games: sound.size - leagues, leagues, events, damaged };
}
