import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { openScorebook, type Scorebook } from '../../src/index.js';
import { unreachable } from '../../src/store/failures.js';
import type { EventStore } from '../../src/store/event-store.js';
import { openStore } from '../../src/store/open.js';
import { scratchFolder } from '../scratch.js';
import type { Shelf } from './acts.js';
import { events, scoresAt, spares } from './plugin.js';
import * as counted from './recount.js';

export interface Question {
  asOf?: string;
  league?: string;
  from?: string;
}

/** A program with a book open. Its line to the store fails once `readsLeft` pages have come. */
interface Program {
  book: Scorebook;
  store: EventStore;
  data: string;
  version: number;
  readsLeft: number;
}

/** Two programs on one store, with one data folder or with one each. */
export class Club implements Shelf {
  readonly games: string[] = [];
  readonly hidden = new Set<string>();
  readonly programs: Program[] = [];
  now = Date.parse('2026-01-11T20:00:00Z');
  /** For the recount, which reads nothing but the histories. */
  #histories: EventStore;

  private constructor(private readonly url: string) {}

  /** The store is a new SQLite file, unless a URL is given. */
  static async open(url: string | undefined, { sharesFolder }: { sharesFolder: boolean }) {
    const data = scratchFolder();
    const club = new Club(url ?? `sqlite:${join(data, 'events.db')}`);
    club.#histories = await openStore({ store: club.url, data });
    club.programs.push(await club.#start(data, 1), await club.#start(sharesFolder ? data : scratchFolder(), 1));
    return club;
  }

  async #start(data: string, version: number) {
    const store = await openStore({ store: this.url, data });
    const program = { store, data, version, readsLeft: Infinity } as Program;
    for (const method of ['feed', 'read'] as const) {
      const pagesOf = store[method].bind(store);
      store[method] = async function* (...args) {
        for await (const page of pagesOf(...args)) {
          if (program.readsLeft-- <= 0) throw unreachable('the store', 'the line was cut');
          yield page;
        }
      };
    }
    // Matches stand still, since no timer ever fires.
    const clock = { now: () => this.now, setTimeout() {}, clearTimeout() {} };
    const projections = [spares, events, scoresAt(version)];
    program.book = await openScorebook({
      store,
      data,
      clock,
      secret: 'one secret for every program of the club',
      projections,
    });
    return program;
  }

  async #stop({ book, store }: Program) {
    await book.close();
    await store.close();
  }

  async restart(which: number, version = this.programs[which].version) {
    await this.#stop(this.programs[which]);
    this.programs[which] = await this.#start(this.programs[which].data, version);
  }

  /** The line fails while the program catches up. It must then fail or be right, and never give half a table. */
  async cut(which: number, reads: number) {
    const program = this.programs[which];
    program.readsLeft = reads;
    await this.check(program).catch(error => {
      if (error.code !== 'store.unreachable') throw error;
    });
    program.readsLeft = Infinity;
  }

  /** A real process catches up in this program's folder, and gets SIGKILL at some call. Says whether it got that far. */
  killCatchingUp(which: number, at: string) {
    const flags = ['--plugin', 'test/recount/plugin.js', '--data', this.programs[which].data, '--store', this.url];
    return this.#isKilled(which, ['dist/cli/main.js', 'projection', 'scores', ...flags], { KILL_AT: at });
  }

  /** The same, once a rebuild has saved a part of its work. */
  killRebuilding(which: number, report: number) {
    return this.#isKilled(which, ['test/recount/rebuilder.js', this.url, this.programs[which].data, String(report)]);
  }

  async #isKilled(which: number, args: string[], settings = {}) {
    const env = { ...settings, SCORES_VERSION: String(this.programs[which].version) };
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    const [complaint, [code, signal]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    if (signal !== 'SIGKILL' && code !== 0) throw new Error(complaint);
    return signal === 'SIGKILL';
  }

  async recount(version: number, { asOf, ...filter }: Question = {}) {
    const all = await counted.replayAll(this.#histories, asOf);
    const games = all.filter(({ view }) => !this.hidden.has(view.game));
    return {
      list: counted.recountList(games),
      standings: counted.recountStandings(
        games,
        all.map(({ view }) => view.game),
        filter,
      ),
      spares: counted.recountSpares(games),
      scores: counted.recountProjection(games, scoresAt(version)),
      events: counted.recountProjection(games, events),
    };
  }

  async ask({ book }: Program, { asOf, ...filter }: Question = {}) {
    const then = asOf ? { asOf } : {};
    return {
      scores: await book.projection('scores', then),
      list: (await book.list(then)).map(counted.summaryFigures),
      standings: counted.standingsFigures(await book.standings({ ...filter, ...then })),
      spares: counted.sparesFigures(await book.projection('spares', then)),
      events: await book.projection('events', then),
    };
  }

  async check(program: Program, question?: Question) {
    expect(await this.ask(program, question)).toEqual(await this.recount(program.version, question));
  }

  /** The recount leaves out the high series, the standings' timeline and the like. Those must be as in tables that were never amended. */
  async checkAgainstNewcomer() {
    const newcomer = await this.#start(scratchFolder(), 1);
    const whole = async ({ book }: Program) => [
      await book.list(),
      await book.standings(),
      await book.placesByWeek(),
      await book.standingsMoments(),
    ];
    try {
      for (const program of this.programs) expect(await whole(program)).toEqual(await whole(newcomer));
    } finally {
      await this.#stop(newcomer);
    }
  }

  async close() {
    for (const program of this.programs) await this.#stop(program);
    await this.#histories.close();
  }
}
