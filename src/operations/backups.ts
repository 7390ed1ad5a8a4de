import { z } from 'zod';
import { action } from '../runtime/operation.js';
import { GuardedStore } from '../store/guarded-store.js';
import { KeyRing } from '../services/access/keys.js';
import { libraryOnly } from './access/rules.js';
import { Scopes } from '../services/scopes.js';
import { writeBackup } from '../services/backups/backup.js';
import type { BackupReport } from '../services/backups/report.js';
import { restoreBackup } from '../services/backups/restore.js';

const path = ['path', z.string().min(1)] as const;

/** Writes one file that restores everything on any store. It holds the secret. Games may go on meanwhile. */
export const backup = action({
  args: [path],
  access: libraryOnly,
  thread: 'main',
  needs: { store: GuardedStore, scopes: Scopes, keys: KeyRing },
  run: ({ path }, source): Promise<BackupReport> => writeBackup(source, path),
});

/** Fills an empty store from a backup. If it is interrupted, call it again. */
export const restore = action({
  args: [path],
  options: { dryRun: z.boolean().optional().describe('Only checks the file.') },
  access: libraryOnly,
  thread: 'main',
  needs: { store: GuardedStore, keys: KeyRing },
  run: ({ path, dryRun }, target): Promise<BackupReport> => restoreBackup(target, path, dryRun),
});
