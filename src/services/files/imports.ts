import type { Skipped } from '../../audit/report.js';
import type { Author } from '../../domain/history.js';
import { gatherImport, type Imported, type ImportOptions, type ImportReport } from '../../files/import-report.js';
import type { SheetReading } from '../../files/sheets/options.js';
import type { StreamType } from '../../games/stream-types.js';
import { isHistory } from '../../history/file.js';
import { leaguePrefix } from '../../history/streams.js';
import type { Input } from '../../io/source.js';
import type { LeagueChange } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { GameQueries } from '../games/game-queries.js';
import type { LeagueReader } from '../leagues/reader.js';
import type { LeagueService } from '../leagues/service.js';
import type { ListGames } from '../symbols.js';
import { importHistories } from './history-import.js';

type Results = AsyncIterable<Imported | Skipped>;

/** Stores history files and score sheets. */
export class Imports {
  constructor(
    private readonly types: readonly StreamType[],
    private readonly store: EventStore,
    private readonly commands: CommandService,
    private readonly queries: GameQueries,
    private readonly list: ListGames,
    private readonly leagues: LeagueReader,
    private readonly leagueService: LeagueService,
  ) {}

  /** Tells of each game as it is done. A sheet's league takes its games, if it has been started. */
  async *each(input: Input, options: ImportOptions, author: Author = { sender: 'local' }): Results {
    yield* (await isHistory(input)) ? this.#histories(input, options) : await this.#sheet(input, options, author);
  }

  async report(input: Input, options: ImportOptions, author: Author): Promise<ImportReport> {
    const heard: { sheet?: SheetReading; changes?: readonly LeagueChange[] } = {};
    const onReading = (sheet: SheetReading): void => void (heard.sheet = sheet);
    const onChanges = (changes: readonly LeagueChange[]): void => void (heard.changes = changes);
    const report = await gatherImport(this.each(input, { ...options, onReading, onChanges }, author));
    return { ...report, ...heard };
  }

  async #sheet(input: Input, options: ImportOptions, author: Author): Promise<Results> {
    const { commands, list } = this;
    const queries = {
      list,
      history: (game: string) => this.queries.history(game),
      hasGames: () => this.queries.hasGames(),
    };
    const league = options.league === undefined ? undefined : await this.leagues.find(options.league);
    if (league) return this.leagueService.importSheet(league.state.name, input, options, author);
    const { importSheet } = await import('../../files/sheets/import.js');
    return importSheet({ commands, queries }, input, await this.#notingUnknownLeague(options), author);
  }

  async *#histories(input: Input, { dryRun, onProgress }: ImportOptions): Results {
    const { types, store } = this;
    const target = dryRun ? { read: store.read.bind(store), append: async () => 'appended' as const } : store;
    let done = 0;
    for await (const result of importHistories(types, target, input)) {
      onProgress?.(++done);
      yield result;
    }
  }

  /** A league's name may be a mere label on games. But where leagues are run, it is more likely misspelt. */
  async #notingUnknownLeague(options: ImportOptions): Promise<ImportOptions> {
    const { league, onReading } = options;
    for await (const _ of league === undefined ? [] : this.store.games(leaguePrefix)) {
      const note = `No league called ${league} has been started, so these games bear its name but count in none.`;
      return { ...options, onReading: reading => onReading?.({ ...reading, notes: [...reading.notes, note] }) };
    }
    return options;
  }
}
