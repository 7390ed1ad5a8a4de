import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { isSkipped, type AnyReceipt, type GameAudit, type Skipped } from '../../audit/report.js';
import { AuditCounter, outcomeOf, verdictOf } from '../../audit/conclusion.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { AuditService } from '../../services/proof/audit-service.js';
import type { AuditOptions, Audits } from '../../services/proof/auditing.js';
import { drawAudit, drawCounts, drawProblems } from '../drawing/audit.js';
import { drawLeague } from '../drawing/league.js';
import { wrongUsage } from '../failures.js';
import { entriesOf, writeReport } from '../json-report.js';
import { examples, namedNumbers } from '../options.js';
import { Progress } from '../progress.js';
import { namesFile, type Session } from '../session.js';
import { sheetOptionsOf, withSheetFlags, type SheetFlags } from '../sheet-flags.js';
import { writeFile } from './export.js';

export interface Flags extends SheetFlags {
  readonly all?: boolean;
  readonly claim?: ReadonlyMap<string, number>;
  readonly receipt?: string;
  readonly key?: string;
}

const exitCodes = { passed: 0, failed: 1, unproved: 3 } as const;
/** One receipt in place of a league's leaves every game unsigned, and the league's own entry sums that up. */
const mostUnsignedGames = 10;

export function declareAudit(program: Command, session: Session): void {
  withReceiptFlags(withSheetFlags(program.command('audit')))
    .description('check a game, a history or evidence file, a score sheet, or receipts')
    .argument('[game|file]', 'a stored game, a file, or - for standard input')
    .option('--all', 'every stored game')
    .option('--claim <name=score>', 'a score that someone claims; repeatable', namedNumbers)
    .addHelpText(
      'after',
      examples(
        'audit examples/league-night.csv',
        'audit examples/disputed-game.jsonl --claim Ann=190',
        'audit game.jsonl --receipt receipt.json --key "$(scorebook key)"',
        'audit evidence.jsonl',
        'audit receipt.json',
        'audit --all',
      ),
    )
    .action((subject: string | undefined, flags: Flags) => audit(session, subject, flags));

  program
    .command('receipt')
    .description('sign a statement of a game as it stands')
    .argument('<game>')
    .option('--series', 'one receipt for every game of its series')
    .addHelpText('after', examples('receipt 4f2a > receipt.json', 'receipt 4f2a --series > night.json'))
    .action(async (name: string, { series }: { readonly series?: boolean }) => {
      const { book, game } = await session.find(name);
      await writeReceipt(session, await (series ? book.seriesReceipt(game) : book.receipt(game)));
    });

  program
    .command('evidence')
    .description('write a game with its receipt, as one file that anyone can audit')
    .argument('<game>')
    .option('--series', 'every game of its series, with one receipt for them all')
    .addHelpText('after', examples('evidence 4f2a > evidence.jsonl'))
    .action(async (name: string, { series }: { readonly series?: boolean }) => {
      const { book, game } = await session.find(name);
      const onWarning = (warning: string): void => session.note(warning);
      await writeFile(session.out, series ? book.seriesEvidence(game) : book.evidence(game, { onWarning }));
    });

  program
    .command('key')
    .description('print the public key that checks receipts')
    .action(async () => session.show({ key: await keyOf(session) }, ({ key }) => [key]));
}

export function withReceiptFlags(command: Command): Command {
  return command
    .option('--receipt <file>', 'a receipt, or a file of them, to check against the history')
    .option('--key <key>', 'the public key that must have signed every receipt');
}

export async function askedBy(session: Session, { claim = new Map(), receipt, key }: Flags): Promise<AuditOptions> {
  return {
    claims: Object.fromEntries(claim),
    receipt: receipt === undefined ? undefined : await session.text(receipt),
    key,
  };
}

async function keyOf(session: Session): Promise<string> {
  if (session.isRemote) return (await session.book()).publicKey();
  const { Receipts } = await import('../../services/proof/receipts.js');
  return (await session.openStore()).get(Receipts).storedKey();
}

export async function writeReceipt(session: Session, receipt: AnyReceipt): Promise<void> {
  const { formatReceipt } = await import('../../audit/receipt.js');
  await session.out.write(`${formatReceipt(receipt)}\n`);
}

async function audit(session: Session, subject: string | undefined, flags: Flags): Promise<void> {
  if ((subject === undefined) === !flags.all) throw wrongUsage('Give one thing to audit: a game, a file or --all.');
  const options = { ...(await askedBy(session, flags)), ...sheetOptionsOf(flags) };
  await report(session, await auditsOf(session, subject, options), subject !== undefined);
}

/** Prints audits as they come, and sets the exit code by their verdict. */
export async function report(session: Session, audits: Audits, mayBeAlone = false): Promise<void> {
  const counter = new AuditCounter();
  async function* judged(): Audits {
    for await (const each of audits) {
      counter.add(each);
      // A reader who leaves early has seen no proof.
      session.exitCode = counter.verdict === 'failed' ? exitCodes.failed : exitCodes.unproved;
      yield each;
    }
    session.exitCode = exitCodes[counter.verdict];
  }
  if (session.json) await writeReport(session.out, judged(), () => outcomeOf(counter.verdict));
  else await tell(session, judged(), counter, mayBeAlone);
}

async function auditsOf(session: Session, subject: string | undefined, options: AuditOptions): Promise<Audits> {
  if (subject !== undefined && !namesFile(subject)) {
    const { book, game } = await session.find(subject);
    const { claims, receipt, key } = options;
    return entriesOf(await book.audit(game, { claims, receipt, key }));
  }
  if (subject !== undefined && session.isRemote) {
    const file = await buffer((await session.input(subject)).chunks());
    return entriesOf(await (await session.book()).auditFile(file, options));
  }
  // A store or a file may hold more games than one report could, so these are told of as they come.
  const inStore = async (): Promise<AuditService> =>
    (await session.openStore()).get((await import('../../services/proof/audit-service.js')).AuditService);
  if (subject === undefined) {
    await session.existingStore();
    return (await inStore()).of({ kind: 'store' }, options);
  }
  const { auditInput } = await import('../../services/proof/audit-input.js');
  return auditInput(await session.games(), await session.input(subject), options, {
    // A file can be audited where the store is out of reach. Its signer is then unknown.
    ownKey: () =>
      inStore()
        .then(store => store.ownKey())
        .catch((error: unknown) => (error instanceof ScorebookError ? undefined : Promise.reject(error))),
    async *receipts(...given) {
      yield* (await inStore()).receipts(...given);
    },
  });
}

/** A lone history is told in full. Of many, only a league's tables and what is wrong are told. */
async function tell(session: Session, audits: Audits, counter: AuditCounter, mayBeAlone: boolean): Promise<void> {
  const progress = new Progress(session.err, 'Auditing');
  let [games, unsigned] = [0, 0];
  const tellBriefly = async (each: GameAudit | Skipped): Promise<void> => {
    if (!isSkipped(each) && !each.table && each.findings.length + each.warnings.length === 0 && !each.disputes) {
      if (verdictOf(each) === 'passed' || !each.coverage?.gap || ++unsigned > mostUnsignedGames) return;
    }
    progress.clear();
    if (!isSkipped(each) && each.table)
      await session.show(each.table, (table, style) => [...drawLeague(table, style), '']);
    await (isSkipped(each) ? session.show(each, drawSkipped) : session.show(each, drawProblems));
  };

  let alone: GameAudit | undefined;
  try {
    for await (const each of audits) {
      if (alone) await tellBriefly(alone);
      alone = mayBeAlone && games === 0 && 'game' in each && each.line === undefined && !each.table ? each : undefined;
      if (!alone) await tellBriefly(each);
      if (!isSkipped(each)) progress.report(++games);
    }
  } finally {
    progress.clear();
  }
  const { conclusion } = counter;
  await (alone ? session.show({ audit: alone, conclusion }, drawAudit) : session.show(conclusion, drawCounts));
}

function drawSkipped({ line, reason }: Skipped): string[] {
  return [`Line ${line} skipped: ${reason}`];
}
