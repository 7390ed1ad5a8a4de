import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { isSkipped, type Skipped } from '../../audit/report.js';
import { hasCode } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { agrees, remarksOn, type Imported, type ImportOptions } from '../../files/import-report.js';
import type { SheetReading } from '../../files/sheets/options.js';
import { table } from '../drawing/layout.js';
import type { Style } from '../drawing/style.js';
import { entriesOf, writeReport } from '../json-report.js';
import { examples } from '../options.js';
import { Progress } from '../progress.js';
import type { Session } from '../session.js';
import { sheetOptionsOf, withSheetFlags, type SheetFlags } from '../sheet-flags.js';

type Result = (Imported | Skipped) & { readonly file: string };

export function declareImport(program: Command, session: Session): void {
  withSheetFlags(program.command('import'))
    .description('store score sheets and histories; importing again adds nothing')
    .argument('<file...>', 'CSV, TSV, text, .xlsx or a history; - for standard input')
    .option('--league <league>', "the league of a sheet's games; one that was started takes them")
    .option('--update', 'record changed rows as corrections')
    .option('--dry-run', 'show how the file is understood and what would change, and store nothing')
    .addHelpText(
      'after',
      examples(
        'import examples/league-night.csv --league Thursday',
        'import examples/recap.csv --dry-run',
        'import games.jsonl',
      ),
    )
    .action(async (files: string[], flags: ImportOptions & SheetFlags) => {
      const options = { ...flags, ...sheetOptionsOf(flags) };
      session.out.stopsWithReader = false;
      // A misspelt name should stop the call before anything is stored.
      const inputs: Input[] = [];
      for (const file of files) inputs.push(await session.input(file));
      const sheets: object[] = [];
      async function* all(): AsyncIterable<Result> {
        for (const input of inputs)
          yield* importFile(session, input, {
            ...options,
            onReading: reading => sheets.push({ file: input.name, ...reading }),
          });
      }
      if (session.json)
        await writeReport(session.out, all(), () => ({ ok: session.exitCode === 0 }), options.dryRun ? { sheets } : {});
      else for (const input of inputs) await tell(session, input, options);
    });
}

async function* importFile(session: Session, input: Input, options: ImportOptions): AsyncIterable<Result> {
  const progress = new Progress(session.err, `Importing ${input.name}`);
  try {
    for await (const result of await resultsOf(session, input, {
      ...options,
      onProgress: done => progress.report(done),
    })) {
      if (!isSkipped(result) && !agrees(result)) session.exitCode = 1;
      if (remarksOn(result).length > 0) progress.clear();
      yield { file: input.name, ...result };
    }
  } finally {
    progress.clear();
  }
}

/** The store tells of each game as it is done, and a server of all at the end. */
async function resultsOf(
  session: Session,
  input: Input,
  options: ImportOptions,
): Promise<AsyncIterable<Imported | Skipped>> {
  if (!session.isRemote) {
    const { Imports } = await import('../../services/files/imports.js');
    return (await session.openStore()).get(Imports).each(input, options);
  }
  const { league, update, dryRun, columns, answers, dateOrder, encoding, onChanges } = options;
  const given = { update, dryRun, columns, answers, dateOrder, encoding, onChanges };
  const [book, file] = [await session.book(), await buffer(input.chunks())];
  const report = await book.import(file, { ...given, league }).catch((error: unknown) => {
    // A secretary's token imports only into its own league.
    if (league === undefined || !hasCode(error, 'access.forbidden')) throw error;
    return book.leagues.import(league, file, given);
  });
  if (report.sheet) options.onReading?.(report.sheet);
  return entriesOf(report);
}

async function tell(session: Session, input: Input, options: ImportOptions): Promise<void> {
  const { dryRun } = options;
  const readings: SheetReading[] = [];
  let told: readonly string[] = [];
  const tally = new Map<string, number>();
  let onlyGame: string | undefined;
  const changes: string[] = [];
  const listening: ImportOptions = {
    ...options,
    onReading: each => readings.push(each),
    onChanges: all => all.forEach(({ sentence }) => changes.push(sentence)),
  };
  for await (const result of importFile(session, input, listening)) {
    for (const reading of readings.splice(0)) await session.show(reading, dryRun ? drawReading : ({ notes }) => notes);
    const outcome = isSkipped(result) ? 'skipped' : result.outcome;
    onlyGame = tally.size === 0 && !isSkipped(result) ? result.game : undefined;
    tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
    const remarks = remarksOn(result);
    // The games of a recap share a line, and what is said of it.
    const fresh = remarks.filter(remark => !told.includes(remark));
    if (fresh.length > 0) await session.show(fresh, lines => lines);
    told = remarks;
  }
  const counts =
    [...tally].map(([outcome, number]) => `${number} ${dryRun ? 'would be ' : ''}${outcome}`).join(', ') || 'no games';
  const summary = [`${input.name}: ${counts}${onlyGame && !dryRun ? ` (game ${onlyGame})` : ''}.`];
  if (changes.length > 0) await session.show(changes, lines => lines);
  if (tally.has('changed')) summary.push('To record the changed rows as corrections, import it again with --update.');
  if (dryRun) summary.push('This was a dry run: nothing was stored.');
  await session.show(summary, lines => lines);
}

function drawReading({ layout, encoding, dateOrder, columns, notes }: SheetReading, style: Style): string[] {
  const passedOver = columns.filter(({ field }) => !field).map(({ header }) => header);
  const order = { dmy: 'day first', mdy: 'month first', none: 'not stated' }[dateOrder ?? 'none'];
  const used = table(
    columns.filter(({ field }) => field),
    [
      { heading: 'Column', cell: ({ header }) => header },
      { heading: 'Read as', cell: ({ field }) => field },
      { heading: 'First value', cell: ({ example }) => example.slice(0, 40) },
    ],
    style,
  );
  return [
    `Layout: ${layout}. Encoding: ${encoding ?? 'a workbook'}. Date order: ${order}.`,
    ...(columns.length > 0 ? ['', ...used, ''] : []),
    ...(passedOver.length > 0 ? [`Passed over: ${passedOver.join(', ')}.`] : []),
    ...notes,
  ];
}
