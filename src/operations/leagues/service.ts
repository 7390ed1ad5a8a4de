import pLimit, { type LimitFunction } from 'p-limit';
import type { Skipped } from '../../audit/report.js';
import type { Sending } from '../../commands/handler.js';
import { secretarySchemas } from '../../commands/league.js';
import { parseCommand } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { Author } from '../../domain/history.js';
import type { LeagueCommand, StartLeague } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { weekWith } from '../../domain/league/state.js';
import type { Answers } from '../../errors/question.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { count } from '../../projections/count.js';
import { changesBetween } from '../../projections/league/changes.js';
import { describeLeague } from '../../projections/league/sentences.js';
import type { LeagueChange } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import { closed } from '../../store/failures.js';
import type { CommandService } from '../games/command-service.js';
import type { Imported, ImportOptions } from '../../files/import-report.js';
import type { GameQueries } from '../games/game-queries.js';
import type { HiddenGames } from '../hiding/hidden-games.js';
import type { ListGames } from '../symbols.js';
import { correctGame, correctInPlace } from './correction.js';
import { DryRun, type UnitOfWork } from './unit-of-work.js';
import { enterBowler } from './entering.js';
import { identify, mentionsIn, type Namer } from './identify.js';
import type { Mention } from './people.js';
import { inRosterOrder } from './placing.js';
import { requireBowler, type LoadedLeague } from './loaded-league.js';
import { nextSeason } from './next-season.js';
import { commandsFor } from './scheduling.js';
import { requireWithinReach } from './reach.js';
import type { LeagueReader } from './reader.js';
import { enterRecap, type Recap } from './recap.js';
import { readRecords } from './records.js';
import type { SheetQueries } from './sheet.js';
import { postAverages, countGames, type Notice } from './counting.js';

export interface Acting extends Author {
  /** Makes the retry of a single command safe. A recap, or a list of games to count, is safe to repeat without one. */
  readonly commandId?: string | undefined;
  /** Says what would change, and stores nothing. */
  readonly dryRun?: boolean | undefined;
  /** To the questions about names with which the act was refused before. */
  readonly answers?: Answers | undefined;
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

export interface NewLeague extends Omit<StartLeague, 'type'> {
  /** A league whose rules, teams, rosters and final averages it starts with. Rules that are given replace those. */
  readonly from?: string | undefined;
}

export interface GamesToCount {
  /** Ids, or enough of their start. Unless given, every official's game that names the league and has never counted. */
  readonly games?: readonly string[] | undefined;
  /** These two override what the games say. */
  readonly week?: number | undefined;
  readonly number?: number | undefined;
}

const mostNamed = 5;

type Work = (unit: UnitOfWork, sending: Sending) => Promise<readonly Notice[] | void>;

/** All that a secretary does. Each act has a dry run first, so one that is refused stores nothing in any stream. */
export class LeagueService {
  readonly #turns = new Map<string, LimitFunction>();
  readonly #underWay = new Set<Promise<unknown>>();
  #closed = false;

  constructor(
    private readonly rulebooks: readonly Rulebook[],
    private readonly store: EventStore,
    private readonly reader: LeagueReader,
    private readonly commands: CommandService,
    private readonly queries: GameQueries,
    private readonly list: ListGames,
    private readonly hidden: HiddenGames,
  ) {}

  async start({ from, ...league }: NewLeague, acting: Omit<Acting, 'dryRun'>): Promise<LeagueOutcome> {
    const { sender, actor, commandId } = acting;
    if (from !== undefined && typeof from !== 'string')
      throw new ScorebookError('command.invalid', 'StartLeague: from must be the name of a league.');
    const first =
      from === undefined
        ? [{ ...league, type: 'StartLeague' }]
        : nextSeason((await this.reader.loadSound(from)).season, league);
    const { revision, lines } = await this.commands.create(first, {
      category: 'league',
      sender,
      actor,
      commandId,
    });
    return { revision, recorded: lines.map(sentenceOf), changes: [], warnings: [] };
  }

  async send(name: string, given: LeagueCommand, acting: Acting): Promise<LeagueOutcome> {
    const command = parseCommand({ schemas: secretarySchemas }, given) as LeagueCommand;
    return this.#act(name, acting, async (unit, sending) => {
      if (command.type === 'EnterBowler') return enterBowler(unit, command, acting.answers, sending);
      const league = await unit.league();
      // Only the games know every name: a substitute may have come in at the lanes.
      if (command.type === 'RenameBowler') requireBowler(league.season, command.bowler);
      await unit.send(league.head.stream, commandsFor(league.season, command), { ...sending, category: 'league' });
      return [];
    });
  }

  /** Sends a command to a game that counts. It could as well be sent directly, but that would not say what it changes. */
  correct(name: string, game: string, command: BowlingCommand, acting: Acting): Promise<LeagueOutcome> {
    return this.#act(name, acting, (unit, sending) => correctGame(unit, game, command, sending));
  }

  /** The same for a game's own host, who has no say in where the game counts. */
  correctInPlace(name: string, game: string, command: BowlingCommand, acting: Acting): Promise<LeagueOutcome> {
    return this.#act(name, acting, (unit, sending) => correctInPlace(unit, game, command, sending));
  }

  recap(name: string, recap: Recap, acting: Acting): Promise<LeagueOutcome> {
    return this.#act(name, acting, (unit, sending) => enterRecap(unit, recap, acting.answers, sending));
  }

  /** Finds out whom the names of a lane's line-up mean, and records what its answers add. */
  async identify(name: string, mentions: readonly Mention[], acting: Acting): Promise<Namer> {
    let nameOf: Namer = mention => mention.name;
    await this.#act(name, acting, async (unit, sending) => {
      nameOf = await identify(unit, mentions, { from: 'lanes', answers: acting.answers }, sending);
    });
    return nameOf;
  }

  /** Makes stored games count. */
  async count(name: string, { games, week, number }: GamesToCount, acting: Acting): Promise<LeagueOutcome> {
    const ids = games
      ? await Promise.all(games.map(game => this.queries.find(game)))
      : await this.#naming(name, { official: true });
    const strangers = games ? [] : await this.#naming(name, { official: false });
    return this.#act(name, acting, async (unit, sending) => {
      const records = await readRecords(unit, [...new Set(ids)]);
      const fit = new Set(records.filter(({ abandoned }) => !abandoned).map(({ game }) => game));
      const unfit = ids.find(game => !fit.has(game));
      if (unfit) throw new ScorebookError('league.unfit-game', `Game ${unfit} is abandoned, or is not bowling.`);
      await identify(
        unit,
        mentionsIn(records, { week, number }),
        { from: 'stored games', answers: acting.answers },
        sending,
      );
      const ordered = games ? records : inRosterOrder((await unit.league()).head.state, records);
      const intakes = ordered.map(record => ({ record, week, number }));
      return [...(await countGames(unit, intakes, sending)), ...leftOut(strangers)];
    });
  }

  /** Stores a sheet's games, and makes them count with its teams and pairings. */
  async *importSheet(
    name: string,
    queries: SheetQueries,
    input: Input,
    options: ImportOptions,
    { sender, actor }: Author,
  ): AsyncIterable<Imported | Skipped> {
    const { openLeagueSheet, takeSheet } = await import('./sheet.js');
    const { update, answers, dryRun, onProgress } = options;
    const sheet = await openLeagueSheet(name, input, options, async () => (await this.reader.load(name)).season);
    options.onReading?.(sheet.reading);
    let results: (Imported | Skipped)[] = [];
    const { changes } = await this.#act(name, { sender, actor, dryRun }, async (unit, sending) => {
      const isRehearsal = unit instanceof DryRun && !dryRun;
      results = await takeSheet(
        unit,
        queries,
        sheet,
        { update, answers, onProgress: isRehearsal ? undefined : onProgress },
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

  /** The oldest first, which is the order in which games with no number are numbered. */
  async #naming(name: string, whose: { readonly official: boolean }): Promise<string[]> {
    const { state } = await this.reader.head(name);
    const listed = await this.list({ kind: 'bowling', league: state.name, ...whose });
    return listed
      .filter(({ game, status }) => status !== 'abandoned' && !weekWith(state, game) && !state.released.has(game))
      .map(({ game }) => game)
      .reverse();
  }

  async #requireNoneHidden(before: LoadedLeague, after: LoadedLeague): Promise<void> {
    const { games } = await this.hidden.read();
    const game = [...games.keys()].find(each => after.games.has(each) && !before.games.has(each));
    if (game)
      throw new ScorebookError(
        'league.unfit-game',
        `Game ${game} is hidden. It can count once the operator shows it again.`,
      );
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

  async #perform(name: string, { sender, actor, commandId, dryRun }: Acting, work: Work): Promise<LeagueOutcome> {
    const { rulebooks, store, commands, reader } = this;
    const before = await reader.load(name);
    async function run(unit: UnitOfWork): Promise<readonly Notice[]> {
      await postAverages(unit, { sender, actor });
      return (await work(unit, { sender, actor, commandId })) ?? [];
    }

    const rehearsal = new DryRun(rulebooks, store, commands, before);
    let unit: UnitOfWork = rehearsal;
    let notices = await run(unit);
    if (sender === 'host') await requireWithinReach(store, before.head, rehearsal);
    await this.#requireNoneHidden(before, await rehearsal.league());
    if (!dryRun) {
      const [create, send] = [commands.create.bind(commands), commands.send.bind(commands)];
      unit = { create, send, read: store.read.bind(store), league: () => reader.load(name) };
      notices = await run(unit);
      await postAverages(unit, { sender, actor });
    }
    const after = await unit.league();
    const changes = after === before ? [] : changesBetween(before.season, after.season);
    const [recorded, warnings] = [
      await recordedSince(unit, before, after, rehearsal.streams),
      notices.map(({ message }) => message),
    ];
    return { revision: after.head.revision, recorded, changes, warnings };
  }
}

function leftOut(strangers: readonly string[]): Notice[] {
  const [game] = strangers;
  if (game === undefined) return [];
  const ids = strangers.slice(0, mostNamed).join(', ') + (strangers.length > mostNamed ? ' and others' : '');
  const message = `This leaves out ${count(strangers.length, 'game')} that no official started: ${ids}. To count such a game, name it.`;
  return [{ game, message }];
}

async function recordedSince(
  unit: UnitOfWork,
  before: LoadedLeague,
  after: LoadedLeague,
  games: Iterable<string>,
): Promise<string[]> {
  const sentences: string[] = [];
  for await (const page of unit.read(before.head.stream, before.head.revision + 1))
    sentences.push(...page.map(sentenceOf));
  for (const game of games) {
    const amendments = after.games.get(game)?.amendments ?? [];
    // Of a game that comes back to the league, only its reinstatement is new.
    const known = before.games.get(game)?.amendments.length ?? (before.head.state.released.has(game) ? -1 : Infinity);
    for (const { sentence } of amendments.slice(known)) sentences.push(sentence);
  }
  return sentences;
}

function sentenceOf(line: string): string {
  return describeLeague(JSON.parse(line) as LeagueEvent);
}
