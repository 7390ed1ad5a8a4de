import { openScorebook, type LeagueRules, type Scorebook } from '../../../src/index.js';
import type { NaiveLeague } from '../naive.js';
import { Connection, Disk } from './store.js';

export const leagues = ['Monday', 'Friday'] as const;
export type LeagueName = (typeof leagues)[number];

/** Both leagues have the same teams and names, so that one sheet fits either. */
export const rosters = { Owls: ['Ann', 'Boris'], Larks: ['Chloe', 'Dmitri'], Wrens: ['Esther', 'Farouk'] };
export type Team = keyof typeof rosters;
export const teams = Object.keys(rosters) as Team[];
export const weeks = 3;
export const gamesANight = 2;

/** What the simulation knows to have been ruled in a league. Its scores and pairings are in the league's lines. */
export type Rulings = Required<Omit<NaiveLeague, 'lines' | 'matches' | 'teams'>>;

export interface Server {
  book: Scorebook;
  connection: Connection;
}

const beginnings = new Map<string, Club>();

/** Two leagues on two servers, which share a store and a clock. */
export class Club {
  readonly servers: Server[] = [];
  readonly secretaries = new Map<LeagueName, string>();
  readonly rulings = new Map<LeagueName, Rulings>();
  /** The games that were started outside a league, and who started each. */
  readonly loose: { game: string; by: LeagueName | 'operator' | 'stranger'; names: LeagueName }[] = [];

  constructor(
    readonly disk = new Disk(),
    private now = Date.parse('2026-01-05T18:00:00Z'),
  ) {}

  /** The first server's book. */
  get book() {
    return this.servers[0].book;
  }

  /** Most stories begin alike, so each beginning is made once and then copied. */
  static async open(rules: Partial<LeagueRules> = {}) {
    const key = JSON.stringify(rules);
    const first = beginnings.get(key) ?? new Club();
    if (!beginnings.has(key)) await first.#start(rules);
    beginnings.set(key, first);
    const club = await first.twin();
    await club.restart(1);
    for (const name of leagues) {
      club.secretaries.set(name, first.secretaries.get(name)!);
      club.rulings.set(name, structuredClone(first.rulings.get(name)!));
    }
    return club;
  }

  async #start(rules: Partial<LeagueRules>) {
    await this.restart(0);
    const bowlers = teams.flatMap((team, index) =>
      rosters[team].map((name, position) => ({ name, team, average: position === 0 ? 140 + 10 * index : undefined })),
    );
    for (const name of leagues) {
      const { token } = await this.book.leagues.start({ name, games: gamesANight, ...rules });
      this.secretaries.set(name, token!);
      for (const { name: bowler, ...entry } of bowlers)
        await this.book.leagues.send(name, { type: 'EnterBowler', bowler, ...entry });
      await this.book.leagues.send(name, { type: 'DrawSchedule', weeks, firstDate: '2026-01-05' });
      this.rulings.set(name, {
        rules: { games: gamesANight, ...rules },
        bowlers: structuredClone(bowlers),
        ruleChanges: [],
        forfeits: [],
        adjustments: [],
        withdrawals: [],
        splits: [],
        rollOffWeeks: [],
      });
    }
    await this.close();
  }

  async restart(server: number) {
    await this.servers[server]?.book.close();
    const connection = new Connection(this.disk);
    const clock = { now: () => this.now++, setTimeout: () => undefined, clearTimeout() {} };
    // A data folder that is not there is never made, and the read models stay in memory.
    const options = { store: connection, data: '/nonexistent/simulation', secret: 's'.repeat(32), clock };
    this.servers[server] = { connection, book: await openScorebook(options) };
  }

  letAMinutePass() {
    this.now += 60_000;
  }

  /** A club with a copy of this one's store, and one server. */
  async twin() {
    const twin = new Club(this.disk.copy(), this.now);
    await twin.restart(0);
    return twin;
  }

  async close() {
    for (const { book } of this.servers) await book.close();
  }
}
