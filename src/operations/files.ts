import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { Skipped } from '../audit/report.js';
import { title } from '../commands/fields.js';
import { isRefused } from '../errors/scorebook-error.js';
import { gatherImport, type Imported, type ImportReport } from '../files/import-report.js';
import type { SheetReading } from '../files/sheets/options.js';
import { exportFormats } from '../files/export-formats.js';
import { openInput } from '../io/source.js';
import { action, download, type FileResult } from '../runtime/operation.js';
import { importer, operatorUnlessEmpty } from './access/playing-rules.js';
import { reachOf, readerOfMembers } from './access/reading-rules.js';
import { libraryOnly, operator } from './access/rules.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';
import { file, game, importOptions, members, sheetOptions } from './inputs.js';
import { Scopes, wholeStore } from '../services/scopes.js';
import { StreamTypes } from '../services/symbols.js';
import { Exports } from '../services/files/exports.js';
import { Imports } from '../services/files/imports.js';
import { openFile, uploadLimits, uploads } from '../services/files/uploads.js';

const examples = fileURLToPath(new URL('../../examples', import.meta.url));

/** A game as a file: its events, plain or packed, a score sheet of bowling, or a fumen of one Tetris player. */
const exportGame = download({
  args: [game],
  options: {
    format: z.enum(exportFormats).default('history'),
    player: z.string().optional().describe('Whose game a fumen shows, if the match has several players.'),
    series: z.boolean().optional().describe('Every game of its series, in the order of play.'),
    members,
  },
  access: readerOfMembers,
  http: { route: 'GET /api/games/:game/history', id: 'exportGame', limit: 'connections', gzip: true },
  // Stored lines are only passed on, at their reader's pace.
  thread: ({ format }) => (format === 'history' ? 'main' : 'pool'),
  needs: { scopes: Scopes, exports: Exports, hidden: HiddenGames },
  async run({ game, format, player, series, members }, { scopes, exports, hidden }, call) {
    const reach = members ? await reachOf(call, hidden) : undefined;
    const scope = await (series ? scopes.series(game, reach) : scopes.game(game, reach));
    return exports.file(scope, series ? `series-${game}` : game, format, player);
  },
});

/** Every game and league, as they stood at one moment. It leaves out any that are damaged, and then fails with their ids. */
export const exportAll = download({
  options: { format: z.enum(exportFormats).default('history').describe('A store refuses `fumen` and `packed`.') },
  access: libraryOnly,
  thread: 'main',
  needs: { exports: Exports },
  run: ({ format }, { exports }) => exports.file(wholeStore, 'scorebook', format) as Promise<FileResult<string>>,
});

/** Stores a score sheet or a history file. Importing it again adds nothing. */
const importFile = action({
  args: [file],
  options: {
    league: title.optional().describe("The league of a sheet's games. One that has been started takes them."),
    ...importOptions,
  },
  access: operator,
  http: { route: 'POST /api/import', id: 'importFile', body: 'file', mostBytes: uploadLimits.bytesFromOperator },
  thread: 'pool',
  needs: { types: StreamTypes, imports: Imports },
  run: async ({ file, ...options }, { types, imports }, call): Promise<ImportReport> =>
    imports.report(await openFile(types, file, call), options, call),
});

export { exportGame as export, importFile as import };

/** How a score sheet would be understood. It stores nothing. A table that cannot be read still has its columns listed. */
export const describeSheet = action({
  args: [file],
  options: sheetOptions,
  access: importer,
  http: { route: 'POST /api/sheet', id: 'describeSheet', ...uploads },
  thread: 'pool',
  needs: { types: StreamTypes },
  async run({ file, ...options }, { types }, call): Promise<SheetReading> {
    const sheets = await import('../files/sheets/reading/sheet.js');
    return sheets.describeSheet(await openFile(types, file, call), options);
  },
});

/** Stores the example games. */
export const importExamples = action({
  access: operatorUnlessEmpty,
  http: { route: 'POST /api/examples', id: 'importExamples' },
  thread: 'main',
  needs: { imports: Imports },
  run: (_, { imports }): Promise<ImportReport> => gatherImport(eachExample(imports)),
});

async function* eachExample(imports: Imports): AsyncIterable<Imported | Skipped> {
  const names = (await readdir(examples)).filter(name => /\.(csv|tsv|txt|xlsx|jsonl)$/.test(name));
  for (const name of names.toSorted()) {
    try {
      yield* imports.each(await openInput(join(examples, name), name), {});
    } catch (error) {
      if (!isRefused(error)) throw error;
      yield { outcome: 'refused', message: error.message, warnings: [] };
    }
  }
}
