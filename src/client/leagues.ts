import type { ImportOptions } from '../files/import-report.js';
import type { LaneGame } from '../operations/leagues/lanes.js';
import type { Recap } from '../operations/leagues/recap.js';
import type { Taking } from '../operations/leagues/service.js';
import type { AuditReport, JointReceipt } from '../audit/report.js';
import type { BowlingCommand } from '../domain/bowling/commands.js';
import type { LeagueCommand, StartLeague } from '../domain/league/commands.js';
import type { BowlerRecord, LeagueAmendment, LeagueChange, LineUps } from '../projections/league/view.js';
import type { LeagueAnswers as Answers } from './league-answers.js';
import { sheetQueryOf } from '../files/sheets/options.js';
import { call, callForJson, newCommandId, type Call } from './http.js';

interface WithToken {
  /** The secretary's or the operator's. */
  readonly token?: string | undefined;
}

interface Writing extends WithToken {
  readonly commandId?: string | undefined;
  /** Tells what would change, and stores nothing. */
  readonly dryRun?: boolean | undefined;
}

export interface LeagueFilter {
  /** The week that the tables stand after. The last with games unless given. */
  readonly week?: number | undefined;
  /** Gives only this team's match, and leaves the season's tables empty. */
  readonly team?: string | undefined;
}

type Result = Promise<Answers['LeagueOutcome']>;

/** Running a league over the network. Its table is `client.league`. */
export class LeagueClient {
  readonly #base: URL;

  /** @internal */
  constructor(base: URL) {
    this.#base = base;
  }

  async list(): Promise<Answers['LeagueList']['leagues']> {
    return (await this.#json<Answers['LeagueList']>('api/leagues')).leagues;
  }

  /** It takes the operator's token, and gives the secretary's. */
  start(settings: Omit<StartLeague, 'type'>, options: Omit<Writing, 'dryRun'>): Promise<Answers['LeagueStarted']> {
    return this.#write('api/leagues', settings, options);
  }

  send(name: string, command: LeagueCommand, options: Writing): Result {
    return this.#write(leaguePath(name, '/commands'), command, options);
  }

  /** Sends a command to one of the league's games. */
  correct(name: string, game: string, command: BowlingCommand, options: Writing): Result {
    return this.#write(leaguePath(name, `/games/${segment(game)}/commands`), command, options);
  }

  recap(name: string, recap: Recap, options: Writing): Result {
    return this.#write(leaguePath(name, '/recaps'), recap, options);
  }

  take(name: string, taking: Taking, options: Writing): Result {
    return this.#write(leaguePath(name, '/games'), taking, options);
  }

  import(
    name: string,
    file: Blob | Uint8Array,
    {
      token,
      update,
      dryRun,
      ...sheet
    }: WithToken & Omit<ImportOptions, 'league' | 'onProgress' | 'onReading' | 'onChanges'>,
  ): Promise<Answers['LeagueImport']> {
    const body = file instanceof Blob ? file : new Blob([new Uint8Array(file)]);
    return this.#json(leaguePath(name, '/import'), { query: { update, dryRun, ...sheetQueryOf(sheet) }, body, token });
  }

  /** A match's game, which is started if need be, and the token that scores it. */
  openLanes(name: string, game: LaneGame, { token }: WithToken): Promise<Answers['LaneGameOpened']> {
    return this.#json(leaguePath(name, '/lanes'), { body: JSON.stringify(game), token });
  }

  /** A token to hand on: the secretary's, one that scores a team's match of one week, or the host's of one game. */
  async token(
    name: string,
    query: { readonly week?: number; readonly team?: string; readonly game?: string },
    { token }: WithToken,
  ): Promise<string> {
    return (await this.#json<Answers['LeagueToken']>(leaguePath(name, '/token'), { query, token })).token;
  }

  bowler(name: string, bowler: string): Promise<BowlerRecord> {
    return this.#json(leaguePath(name, '/bowler'), { query: { bowler } });
  }

  lineUps(name: string, week: number): Promise<LineUps> {
    return this.#json(leaguePath(name, '/line-ups'), { query: { week } });
  }

  /** The ids of the games that count. */
  async games(name: string): Promise<readonly string[]> {
    return (await this.#json<Answers['LeagueGames']>(leaguePath(name, '/games'))).games;
  }

  /** The protests, and the corrections and rulings with the newest first. */
  record(name: string): Promise<Answers['LeagueRecord']> {
    return this.#json(leaguePath(name, '/record'));
  }

  async changes(
    name: string,
    { stream, revision }: Pick<LeagueAmendment, 'stream' | 'revision'>,
  ): Promise<readonly LeagueChange[]> {
    const query = { stream, revision };
    return (await this.#json<Answers['LeagueChanges']>(leaguePath(name, '/changes'), { query })).changes;
  }

  audit(name: string): Promise<AuditReport> {
    return this.#json(leaguePath(name, '/audit'));
  }

  /** One receipt for the league and all its games. */
  receipt(name: string): Promise<JointReceipt> {
    return this.#json(leaguePath(name, '/receipt'));
  }

  /** The league's history, and then those of its games. */
  async export(name: string): Promise<string> {
    return (await call(this.#base, leaguePath(name, '/history'))).text;
  }

  /** Where a game counts, if it does. */
  async leagueOf(game: string): Promise<NonNullable<Answers['LeagueOfGame']['league']> | undefined> {
    return (await this.#json<Answers['LeagueOfGame']>(`api/games/${segment(game)}/league`)).league ?? undefined;
  }

  #json<T>(path: string, options?: Call): Promise<T> {
    return callForJson(this.#base, path, options);
  }

  #write<T>(path: string, body: object, { token, dryRun, commandId = newCommandId() }: Writing): Promise<T> {
    return this.#json(path, { query: { dryRun }, body: JSON.stringify(body), token, commandId });
  }
}

export function leaguePath(name: string, rest = ''): string {
  return `api/leagues/${segment(name)}${rest}`;
}

/** An empty name, or dots, would lead to another route. The server passes over the space. */
function segment(text: string): string {
  return encodeURIComponent(/^\.*$/.test(text) ? ` ${text}` : text);
}
