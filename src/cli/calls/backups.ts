import type { Command } from 'commander';
import { describeDamage } from '../../history/damage.js';
import type { BackupReport } from '../../services/backups/report.js';
import { count } from '../../projections/count.js';
import { wrongUsage } from '../failures.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';

export function declareBackups(program: Command, session: Session): void {
  program
    .command('backup')
    .description('write one file that restores everything: games, grants, checkpoints and the secret')
    .argument('<file>', 'replaced only once the new backup has been checked')
    .addHelpText('after', examples('backup club.backup'))
    .action(async (file: string) => {
      if (file === '-') throw wrongUsage('A backup is read back to check it, so it needs a file.');
      const report = await (await session.existingStore()).book.backup(file);
      await tell(session, report, 'backed up');
      if (report.file !== file) session.note(`${file} was kept, since it may hold a sound copy of what is damaged.`);
    });

  program
    .command('restore')
    .description('fill an empty store from a backup; if it is interrupted, run it again')
    .argument('<file>')
    .option('--dry-run', 'check the file, and store nothing')
    .addHelpText('after', examples('restore club.backup --data restored', 'restore club.backup --dry-run'))
    .action(async (file: string, { dryRun }: { readonly dryRun?: boolean }) => {
      session.requireLocal();
      const report = await (await session.openStoreToCopyInto()).book.restore(file, { dryRun });
      await tell(session, report, dryRun ? 'would be restored' : 'restored');
    });
}

function tell(session: Session, report: BackupReport, done: string): Promise<void> {
  if (!report.ok) session.exitCode = 1;
  return session.show(report, ({ file, at, games, leagues, damaged }) => [
    ...damaged.map(describeDamage),
    `${file}: ${count(games, 'game')} and ${count(leagues, 'league')} ${done}.`,
    `The backup was taken at ${at}.`,
  ]);
}
