import pLimit, { type LimitFunction } from 'p-limit';
import type { Skipped } from '../../audit/report.js';
import type { Sending } from '../../commands/handler.js';
import { secretarySchemas, week as weekNumber } from '../../commands/league.js';
import { explain, parseCommand } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { Sender } from '../../domain/history.js';
import type { LeagueCommand, StartLeague } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { weekWith } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { leaguePrefix } from '../../history/streams.js';
import { changesBetween } from '../../projections/league/changes.js';
import { describeLeague } from '../../projections/league/sentences.js';
import type { LeagueChange } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import { closed } from '../../store/failures.js';
import type { CommandService } from '../games/command-service.js';
import type { Imported, ImportOptions } from '../../files/import-report.js';
import type { QueryService } from '../games/query-service.js';
import { correctGame, correctInPlace } from './correction.js';
import { Draft, type Desk } from './desk.js';
import { inRosterOrder } from './placing.js';
import { requireBowler } from './queries.js';
import { requireWithinReach } from './reach.js';
import type { LeagueReader, LoadedLeague } from './reader.js';
import { enterRecap, type Recap } from './recap.js';
import { readRecords } from './records.js';
import { postAverages, takeGames, type Notice } from './taking.js';

export interface Acting {
  readonly sender?: Sender | undefined;
  /** Makes the retry of a single command safe. A recap or a taking of games is safe to repeat as it is. */
  readonly commandId?: string | undefined;
  /** Says what would change, and stores nothing. */
  readonly dryRun?: boolean | undefined;
}

/** What came of a secretary's act, or would. */
export interface LeagueOutcome {
  /** Of the league's own stream. */
  readonly revision: number;
  /** A sentence for each event of that stream, and for each correction of a game. */
  readonly recorded: readonly string[];
  readonly changes: readonly LeagueChange[];
  readonly warnings: readonly string[];
}

export interface Taking {
  /** Ids, or enough of their start. Unless given, every stored game that names the league and was never taken. */
  readonly games?: readonly string[] | undefined;
  /** These two override what the games say. */
  readonly week?: number | undefined;
  readonly number?: number | undefined;
}

type Work = (desk: Desk, sending: Sending) => Promise<readonly Notice[] | void>;

/** All that a secretary does. Each act is rehearsed on a draft, so one that is refused stores nothing in any stream. */
export class LeagueService {
  readonly #turns = new Map<string, LimitFunction>();
  readonly #underWay = new Set<Promise<unknown>>();
  #closed = false;

  constructor(
    private readonly rulebooks: readonly Rulebook[],
    private readonly store: EventStore,
    private readonly reader: LeagueReader,
    private readonly commands: CommandService,
    private readonly queries: QueryService,
  ) {}

  async start(league: Omit<StartLeague, 'type'>, acting: Omit<Acting, 'dryRun'> = {}): Promise<LeagueOutcome> {
    const { sender = 'local', commandId } = acting;
    const { revision, lines } = await this.commands.create([{ ...league, type: 'StartLeague' }], {
      category: 'league',
      sender,
      commandId,
    });
    return { revision, recorded: lines.map(sentenceOf), changes: [], warnings: [] };
  }

  async send(name: string, given: LeagueCommand, acting: Acting = {}): Promise<LeagueOutcome> {
    const command = parseCommand({ schemas: secretarySchemas }, given) as LeagueCommand;
    return this.#act(name, acting, async (desk, sending) => {
      const league = await desk.league();
      // Only the games know every name: a substitute may have come in at the lanes.
      if (command.type === 'RenameBowler') requireBowler(league.season, command.bowler);
      await desk.send(league.head.stream, [command], { ...sending, category: 'league' });
    });
  }

  /** Sends a command to a game that counts. It could as well be sent directly, but that would not say what it changes. */
  correct(name: string, game: string, command: BowlingCommand, acting: Acting = {}): Promise<LeagueOutcome> {
    return this.#act(name, acting, (desk, sending) => correctGame(desk, game, command, sending));
  }

  /** The same for a game's own host, who has no say in where the game counts. */
  correctInPlace(name: string, game: string, command: BowlingCommand, acting: Acting): Promise<LeagueOutcome> {
    return this.#act(name, acting, (desk, sending) => correctInPlace(desk, game, command, sending));
  }

  recap(name: string, recap: Recap, acting: Acting = {}): Promise<LeagueOutcome> {
    return this.#act(name, acting, (desk, sending) => enterRecap(desk, recap, sending));
  }

  async take(name: string, { games, week, number }: Taking = {}, acting: Acting = {}): Promise<LeagueOutcome> {
    if (!weekNumber.optional().safeParse(week).success)
      throw new ScorebookError('command.invalid', `The week ${explain(weekNumber, week)}.`);
    const ids = games ? await Promise.all(games.map(game => this.queries.find(game))) : await this.#naming(name);
    return this.#act(name, acting, async (desk, sending) => {
      const records = await readRecords(desk, [...new Set(ids)]);
      const fit = new Set(records.filter(({ abandoned }) => !abandoned).map(({ game }) => game));
      const unfit = ids.find(game => !fit.has(game));
      if (unfit) throw new ScorebookError('league.unfit-game', `Game ${unfit} is abandoned, or is not bowling.`);
      const ordered = games ? records : inRosterOrder((await desk.league()).head.state, records);
      const intakes = ordered.map(record => ({ record, week, number }));
      return takeGames(desk, intakes, sending);
    });
  }

  /** Stores a sheet's games. If `options.league` was started as a league, it takes them, with teams and pairings. */
  async *importSheet(input: Input, options: ImportOptions, sender: Sender): AsyncIterable<Imported | Skipped> {
    const { commands, queries } = this;
    const league = options.league === undefined ? undefined : await this.reader.find(options.league);
    if (!league) {
      const { importSheet } = await import('../../files/sheets/import.js');
      yield* importSheet({ commands, queries }, input, await this.#noting(options), sender);
      return;
    }

    const { openLeagueSheet, takeSheet } = await import('./sheet.js');
    const { name } = league.state;
    const { update, dryRun, onProgress } = options;
    const sheet = await openLeagueSheet(name, input, options);
    options.onReading?.(sheet.reading);
    let results: (Imported | Skipped)[] = [];
    const { changes } = await this.#act(name, { sender, dryRun }, async (desk, sending) => {
      const isRehearsal = desk instanceof Draft && !dryRun;
      results = await takeSheet(
        desk,
        queries,
        sheet,
        { update, onProgress: isRehearsal ? undefined : onProgress },
        sending,
      );
    });
    yield* results;
    options.onChanges?.(changes);
  }

  /** Refuses new acts, and lets those under way finish. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#underWay);
  }

  /** A league's name may be a mere label on games. But where leagues are run, it is more likely misspelt. */
  async #noting(options: ImportOptions): Promise<ImportOptions> {
    const { league, onReading } = options;
    for await (const _ of league === undefined ? [] : this.store.games(leaguePrefix)) {
      const note = `No league called ${league} has been started, so these games bear its name but count in none.`;
      return { ...options, onReading: reading => onReading?.({ ...reading, notes: [...reading.notes, note] }) };
    }
    return options;
  }

  /** The oldest first, which is the order in which games with no number are numbered. */
  async #naming(name: string): Promise<string[]> {
    const { state } = await this.reader.head(name);
    const listed = await this.queries.list({ kind: 'bowling', league: state.name });
    return listed
      .filter(({ game, status }) => status !== 'abandoned' && !weekWith(state, game) && !state.released.has(game))
      .map(({ game }) => game)
      .reverse();
  }

  #act(name: string, acting: Acting, work: Work): Promise<LeagueOutcome> {
    if (this.#closed) return Promise.reject(closed());
    const act = this.#inTurn(name, () => this.#perform(name, acting, work)).finally(() => this.#underWay.delete(act));
    this.#underWay.add(act);
    return act;
  }

  /** Two devices that send one recap together must not both find its scores new. */
  async #inTurn<Result>(name: string, run: () => Promise<Result>): Promise<Result> {
    const { stream } = await this.reader.head(name);
    const inTurn = this.#turns.get(stream) ?? pLimit(1);
    this.#turns.set(stream, inTurn);
    return inTurn(run);
  }

  async #perform(name: string, { sender = 'local', commandId, dryRun }: Acting, work: Work): Promise<LeagueOutcome> {
    const { rulebooks, store, commands, reader } = this;
    const before = await reader.load(name);
    async function run(desk: Desk): Promise<readonly Notice[]> {
      await postAverages(desk, { sender });
      return (await work(desk, { sender, commandId })) ?? [];
    }

    const draft = new Draft(rulebooks, store, commands, before);
    let desk: Desk = draft;
    let notices = await run(desk);
    if (sender === 'host') await requireWithinReach(store, before.head, draft);
    if (!dryRun) {
      const [create, send] = [commands.create.bind(commands), commands.send.bind(commands)];
      desk = { create, send, read: store.read.bind(store), league: () => reader.load(name) };
      notices = await run(desk);
      await postAverages(desk, { sender });
    }
    const after = await desk.league();
    const changes = after === before ? [] : changesBetween(before.season, after.season);
    const [recorded, warnings] = [
      await recordedSince(desk, before, after, draft.streams),
      notices.map(({ message }) => message),
    ];
    return { revision: after.head.revision, recorded, changes, warnings };
  }
}

async function recordedSince(
  desk: Desk,
  before: LoadedLeague,
  after: LoadedLeague,
  games: Iterable<string>,
): Promise<string[]> {
  const sentences: string[] = [];
  for await (const page of desk.read(before.head.stream, before.head.revision + 1))
    sentences.push(...page.map(sentenceOf));
  for (const game of games) {
    const known = before.games.get(game)?.amendments.length ?? Infinity;
    for (const { sentence } of after.games.get(game)?.amendments.slice(known) ?? []) sentences.push(sentence);
  }
  return sentences;
}

function sentenceOf(line: string): string {
  return describeLeague(JSON.parse(line) as LeagueEvent);
}
