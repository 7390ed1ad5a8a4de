import type { Skipped } from '../../audit/report.js';
import type { Recorded, Sender } from '../../domain/history.js';
import type { TetrisEvent } from '../../domain/tetris/events.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { exportFormats, type ExportFormat, type ExportOptions } from '../../files/export-formats.js';
import type { StreamType } from '../../games/stream-types.js';
import { formatHistory, isHistory } from '../../history/file.js';
import { categoryOf } from '../../history/streams.js';
import { pack } from '../../files/packed/file.js';
import { beginsBowling } from '../../projections/bowling/projection.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import type { GameReader } from '../../projections/reader.js';
import type { SheetReading } from '../../files/sheets/options.js';
import type { EventStore } from '../../store/event-store.js';
import { importHistories } from './history-import.js';
import { gatherImport, type Imported, type ImportOptions, type ImportReport } from '../../files/import-report.js';
import type { LeagueService } from '../leagues/service.js';
import type { QueryService } from '../games/query-service.js';
import type { SeriesChain } from '../series/chain.js';

/** The formats that hold only one kind of game. */
const kindIn = { csv: 'bowling', fumen: 'tetris' };

/** Games in and out as files. */
export class TransferService {
  constructor(
    private readonly games: readonly StreamType[],
    private readonly store: EventStore,
    private readonly reader: GameReader,
    private readonly queries: QueryService,
    private readonly leagues: LeagueService,
    private readonly chain: SeriesChain,
  ) {}

  /** Stores a history file or a score sheet, and tells of each game as it is done. */
  async *import(input: Input, options: ImportOptions, sender: Sender = 'local'): AsyncIterable<Imported | Skipped> {
    const { games, store, leagues } = this;
    if (!(await isHistory(input))) {
      yield* leagues.importSheet(input, options, sender);
      return;
    }
    const target = options.dryRun ? { read: store.read.bind(store), append: async () => 'appended' as const } : store;
    let done = 0;
    for await (const result of importHistories(games, target, input)) {
      options.onProgress?.(++done);
      yield result;
    }
  }

  async importAll(input: Input, options: ImportOptions, sender?: Sender): Promise<ImportReport> {
    let sheet: SheetReading | undefined;
    const onReading = (reading: SheetReading): void => {
      sheet = reading;
      options.onReading?.(reading);
    };
    const report = await gatherImport(this.import(input, { ...options, onReading }, sender));
    return options.dryRun && sheet ? { ...report, sheet } : report;
  }

  async *export(
    game: string,
    { format = 'history', player, series, onWarning }: ExportOptions<ExportFormat>,
  ): AsyncIterable<string | Uint8Array> {
    if (series && format === 'fumen') throw wrongFormat('A fumen holds one game, and not a series.');
    const ids = series ? await this.chain.around(game) : [game];
    if (format === 'packed') {
      const histories = ids.map(id => ({ game: id, pages: this.reader.lines(id) }));
      yield await pack(this.games, histories);
      return;
    }
    if (format === 'history') {
      for (const id of ids) for await (const page of this.reader.lines(id)) yield formatHistory(page);
      return;
    }
    if (!Object.hasOwn(kindIn, format))
      throw wrongFormat(`There is no format ${JSON.stringify(format)}. There are ${exportFormats.join(', ')}.`);
    const { kind } = await this.queries.view(game, 0);
    if (kind !== kindIn[format])
      throw wrongFormat(`The ${format} format holds ${kindIn[format]}, but game ${game} is ${kind}.`);
    if (format === 'csv') {
      const { formatSheet } = await import('../../files/sheets/export.js');
      yield* formatSheet(series ? this.#bowlingViews(ids) : [(await this.queries.view(game)) as BowlingView]);
      return;
    }
    const events: Recorded[] = [];
    for await (const page of this.reader.history(game)) events.push(...page);
    const { formatFumen } = await import('../../files/fumen.js');
    const { fumen, warnings } = formatFumen(events as Recorded<TetrisEvent>[], player);
    for (const warning of warnings) onWarning?.(warning);
    yield `${fumen}\n`;
  }

  /** Games come in the order of their ids, so that equal stores give equal bytes. */
  async *exportAll({ format = 'history' }: ExportOptions<ExportFormat>): AsyncIterable<string> {
    if (format === 'csv') {
      const { formatSheet } = await import('../../files/sheets/export.js');
      yield* formatSheet(this.#bowlingViews(this.#ids()));
    } else if (format === 'history') {
      for await (const game of this.#ids())
        for await (const page of this.store.read(game, 0)) yield formatHistory(page);
    } else {
      throw wrongFormat(`All games export as history or csv, not as ${format}.`);
    }
  }

  /** A sheet of several games leaves out the abandoned ones, which count for nothing. */
  async *#bowlingViews(ids: AsyncIterable<string> | Iterable<string>): AsyncIterable<BowlingView> {
    for await (const game of ids) {
      if (categoryOf(game) !== 'game') continue;
      for await (const [first] of this.reader.history(game)) {
        const view = beginsBowling(first) ? ((await this.queries.view(game)) as BowlingView) : undefined;
        if (view && view.status !== 'abandoned') yield view;
        break;
      }
    }
  }

  async *#ids(): AsyncIterable<string> {
    for await (const page of this.store.games()) yield* page;
  }
}

function wrongFormat(message: string): ScorebookError {
  return new ScorebookError('export.wrong-format', message);
}
