import type { Skipped } from '../../audit/report.js';
import { bowlingSchemas } from '../../commands/bowling.js';
import type { Sending } from '../../commands/handler.js';
import { secretarySchemas } from '../../commands/league.js';
import { parseCommand } from '../../commands/parse.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import type { Author } from '../../domain/history.js';
import type { LeagueCommand, StartLeague } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import type { Answers } from '../../errors/question.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import { count } from '../../projections/count.js';
import { changesBetween } from '../../projections/league/changes.js';
import { outdatedRounds } from '../../projections/league/rounds.js';
import { describeLeague } from '../../projections/league/sentences.js';
import type { LeagueChange } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import type { CommandService } from '../games/command-service.js';
import type { Imported, ImportOptions } from '../../files/import-report.js';
import type { GameQueries } from '../games/game-queries.js';
import type { ListGames } from '../symbols.js';
import { requireNoNewClash } from './clashes.js';
import { correctGame, correctInPlace } from './correction.js';
import type { Deeds, Done } from './deeds.js';
import { openLaneGame, type LaneGame } from './lanes.js';
import { hasEverTaken, isMeantFor, leaguesBeside, ownerAmong, ownVersion } from './ownership.js';
import { nameTypedIn, withLeaguesName } from './typed-names.js';
import type { UnitOfWork } from './unit-of-work.js';
import { enterBowler } from './entering.js';
import { identify, mentionsIn } from './identify.js';
import { inRosterOrder } from './placing.js';
import { requireBowler } from './loaded-league.js';
import { nextSeason } from './next-season.js';
import { commandsFor } from './scheduling.js';
import type { LeagueReader } from './reader.js';
import { enterRecap, type Recap } from './recap.js';
import { readRecords } from './records.js';
import { countGames, type Notice } from './counting.js';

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

/** All that a secretary does. */
export class LeagueService {
  constructor(
    private readonly deeds: Deeds,
    private readonly store: EventStore,
    private readonly reader: LeagueReader,
    private readonly commands: CommandService,
    private readonly queries: GameQueries,
    private readonly list: ListGames,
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
    return this.#act(name, command, acting, async (unit, sending) => {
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
    return this.#correct(name, game, command, acting, correctGame);
  }

  /** The same for a game's own host, who has no say in where the game counts. */
  correctInPlace(name: string, game: string, command: BowlingCommand, acting: Acting): Promise<LeagueOutcome> {
    return this.#correct(name, game, command, acting, correctInPlace);
  }

  recap(name: string, recap: Recap, acting: Acting): Promise<LeagueOutcome> {
    return this.#act(name, recap, acting, (unit, sending) => enterRecap(unit, recap, acting.answers, sending));
  }

  /** Gives the game that a pair of lanes is to score, and starts it if need be. */
  async openLanes(name: string, asked: LaneGame, actor: string | undefined, answers?: Answers): Promise<string> {
    const work = (unit: UnitOfWork, sending: Sending): Promise<string> => openLaneGame(unit, asked, answers, sending);
    return (await this.deeds.do(name, { sender: 'host', actor, asked, work })).result;
  }

  /** Makes stored games count. */
  async count(name: string, { games, week, number }: GamesToCount, acting: Acting): Promise<LeagueOutcome> {
    const { ids, strangers, others } = games
      ? { ids: await Promise.all(games.map(game => this.queries.find(game))), strangers: [], others: [] }
      : await this.#naming(name);
    return this.#act(name, [ids, week, number], acting, async (unit, sending) => {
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
      return [
        ...(await countGames(unit, intakes, sending)),
        ...leftOut(strangers, 'no official started'),
        ...leftOut(others, 'no official meant for this league'),
      ];
    });
  }

  /** Stores a sheet's games, and makes them count with its teams and pairings. */
  async *importSheet(
    name: string,
    input: Input,
    options: ImportOptions,
    { sender, actor }: Author,
  ): AsyncIterable<Imported | Skipped> {
    const { openLeagueSheet, takeSheet } = await import('./sheet.js');
    const { update, answers, dryRun, onProgress } = options;
    const sheet = await openLeagueSheet(name, input, options, async () => (await this.reader.load(name)).season);
    options.onReading?.(sheet.reading);
    let results: (Imported | Skipped)[] = [];
    const { changes } = await this.#act(name, sheet.digest, { sender, actor, dryRun }, async (unit, sending) => {
      results = await takeSheet(unit, sheet, { update, answers, onProgress }, sending);
    });
    yield* results;
    options.onChanges?.(changes);
  }

  #correct(
    name: string,
    game: string,
    given: BowlingCommand,
    acting: Acting,
    correct: typeof correctGame,
  ): Promise<LeagueOutcome> {
    return this.#act(name, [game, given], acting, async (unit, sending) => {
      const league = await unit.league();
      const own = ownVersion(league.head, game);
      if (nameTypedIn(given) === undefined || !league.games.has(own)) return correct(unit, own, given, sending);
      const command = parseCommand({ schemas: bowlingSchemas }, given) as BowlingCommand;
      return correct(unit, own, withLeaguesName(league.season, own, command, acting.answers), sending);
    });
  }

  /** The games that name a league and count nowhere. The oldest come first, and so get the first free numbers. */
  async #naming(name: string): Promise<Record<'ids' | 'strangers' | 'others', string[]>> {
    const head = await this.reader.head(name);
    const { state } = head;
    const leagues = await leaguesBeside(this.reader, head);
    const found = { ids: [] as string[], strangers: [] as string[], others: [] as string[] };
    for (const official of [true, false]) {
      for (const { game, status } of (
        await this.list({ kind: 'bowling', league: state.name, official })
      ).toReversed()) {
        if (status === 'abandoned' || hasEverTaken(state, game) || ownerAmong(leagues, game)) continue;
        if (!official) found.strangers.push(game);
        else found[(await isMeantFor(this.store, state.name, game)) ? 'ids' : 'others'].push(game);
      }
    }
    return found;
  }

  async #act(name: string, asked: unknown, acting: Acting, work: Work): Promise<LeagueOutcome> {
    const checked: Work = async (unit, sending) => {
      const base = await unit.league();
      const result = await work(unit, sending);
      const outcome = await unit.league();
      if (outcome !== base) requireNoNewClash(base.season, outcome.season);
      return result;
    };
    const done = await this.deeds.do(name, { ...acting, asked, work: checked });
    const { before, after, result: notices } = done;
    return {
      revision: after.head.revision,
      recorded: recordedBy(done),
      changes: after === before ? [] : changesBetween(before.season, after.season),
      warnings: [...(notices ?? []).map(({ message }) => message), ...outdatedRounds(before.season, after.season)],
    };
  }
}

function leftOut(games: readonly string[], why: string): Notice[] {
  const [game] = games;
  if (game === undefined) return [];
  const ids = games.slice(0, mostNamed).join(', ') + (games.length > mostNamed ? ' and others' : '');
  return [
    {
      game,
      message: `This leaves out ${count(games.length, 'game')} that ${why}: ${ids}. To count such a game, name it.`,
    },
  ];
}

function recordedBy({ after, commits }: Done<unknown>): string[] {
  const own = commits
    .filter(({ stream }) => stream === after.head.stream)
    .flatMap(({ lines }) => lines.map(sentenceOf));
  const corrections = commits.flatMap(({ stream, revision }) =>
    (after.games.get(stream)?.steps ?? []).filter(step => step.deed && step.revision >= revision),
  );
  return [...own, ...corrections.flatMap(({ signed }) => signed?.sentence ?? [])];
}

function sentenceOf(line: string): string {
  return describeLeague(JSON.parse(line) as LeagueEvent);
}
