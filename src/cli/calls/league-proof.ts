import type { Command } from 'commander';
import { entriesOf } from '../json-report.js';
import { examples } from '../options.js';
import type { Session } from '../session.js';
import { askedBy, report, withReceiptFlags, writeReceipt, type Flags } from './audit.js';
import { writeFile } from './export.js';

export function declareLeagueProof(league: Command, session: Session): void {
  withReceiptFlags(league.command('audit'))
    .description('check the league and all its games, and work its tables out again')
    .argument('<league>')
    .action(async (name: string, flags: Flags) => {
      const { receipt, key } = await askedBy(session, flags);
      await report(session, entriesOf(await (await session.book()).leagues.audit(name, { receipt, key })));
    });

  league
    .command('receipt')
    .description('sign one statement of the league and every game in it')
    .argument('<league>')
    .addHelpText('after', examples('league receipt Thursday > receipt.json'))
    .action(async (name: string) => writeReceipt(session, await (await session.book()).leagues.receipt(name)));

  league
    .command('evidence')
    .description('write its export with its receipt, as one file that anyone can audit')
    .argument('<league>')
    .addHelpText('after', examples('league evidence Thursday > evidence.jsonl'))
    .action(async (name: string) => writeFile(session.out, (await session.book()).leagues.evidence(name)));
}
