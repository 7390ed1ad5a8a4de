// What the server does away from the play thread. Answers leave as bytes, so that it need not even spell them.
import { buffer } from 'node:stream/consumers';
import { gatherAudits, type AuditOptions, type Audits } from '../operations/proof/auditing.js';
import type { ImportOptions } from '../files/import-report.js';
import type { Services } from '../operations/services.js';
import { yielding } from '../runtime/yielding.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { inputOf, openInput, type Input } from '../io/source.js';
import { formatStandingsCsv } from '../files/standings-csv.js';
import type { ExportFormat, ExportOptions } from '../files/export-formats.js';
import { unpacked } from '../files/packed/file.js';
import type { SheetOptions } from '../files/sheets/options.js';
import { sizes } from './limits.js';
import * as tables from './tables.js';

export * from './league/jobs.js';

type Bytes = Promise<Uint8Array>;

export async function auditGame({ audits }: Services, game: string, options: AuditOptions): Bytes {
  return json(await gatherAudits(audits.game(game, options)));
}

export async function auditFile({ audits, streamTypes }: Services, file: Uint8Array, options: AuditOptions): Bytes {
  return json(await gatherAudits(bounded(audits.file(await open(streamTypes, file), options))));
}

export function leagueStatement({ receipts }: Services, name: string, key: string): Promise<string> {
  return receipts.leagueStatement(name, key);
}

export async function importFile(
  { transfers, streamTypes }: Services,
  file: Uint8Array,
  options: ImportOptions,
): Bytes {
  return json(await transfers.importAll(await open(streamTypes, file), options, 'operator'));
}

export async function describeSheet(_: Services, file: Uint8Array, options: SheetOptions): Bytes {
  const sheets = await import('../files/sheets/reading/sheet.js');
  return json(await sheets.describeSheet(await unhurried(file), options));
}

export async function unpack({ streamTypes }: Services, file: Uint8Array): Bytes {
  return buffer((await open(streamTypes, file)).chunks());
}

export async function exportGame(
  { transfers }: Services,
  game: string,
  options: ExportOptions<ExportFormat>,
): Promise<{ file: Uint8Array; warnings: string[] }> {
  const warnings: string[] = [];
  return {
    file: await buffer(transfers.export(game, { ...options, onWarning: each => warnings.push(each) })),
    warnings,
  };
}

export async function pageOfStandings(
  { queries }: Services,
  query: tables.StandingsQuery,
  format: string = 'json',
): Promise<string> {
  const standings = await tables.pageOfStandings(queries, query);
  return format === 'csv' ? formatStandingsCsv(standings) : JSON.stringify(standings);
}

export function askTables(services: Services, method: string, args: unknown[]): Promise<unknown> {
  return services.tables.ask(method, args);
}

function json(answer: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(answer));
}

async function open(streamTypes: Services['streamTypes'], file: Uint8Array): Promise<Input> {
  return unpacked(streamTypes, await unhurried(file), sizes.importedFile);
}

/** It gives way between chunks, for when the job runs in place. */
async function unhurried(file: Uint8Array): Promise<Input> {
  const input = await openInput(file);
  return inputOf(input.name, input.size, () => yielding(input.chunks()));
}

/** A row's report is a hundred times the size of the row, so a file's size is no bound on the answer's. */
async function* bounded(audits: Audits): Audits {
  let count = 0;
  for await (const audit of audits) {
    if (++count > sizes.auditedGames) {
      const message = `The file has more than ${sizes.auditedGames} games or rows. "scorebook audit" takes any number.`;
      throw new ScorebookError('request.too-large', message);
    }
    yield audit;
  }
}
