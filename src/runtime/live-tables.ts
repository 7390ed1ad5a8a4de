import { createHash } from 'node:crypto';
import { catchError, defer, distinctUntilChanged, EMPTY, filter, finalize, map, merge, retry, share } from 'rxjs';
import { switchMap, throttle, throwError, timer, type Observable } from 'rxjs';
import { hasCode } from '../errors/scorebook-error.js';

interface Answer {
  /** Rises with each asking. */
  readonly asked: number;
  readonly json: string;
  /** What a reader remembers of its last table, since the tables of thousands would fill the heap. */
  readonly digest: string;
}

const pauseMs = { least: 100, most: 2000 };
/** A pause lasts this many times as long as the round before it, which leaves most of the thread to play. */
const pauseToWork = 3;
const retryMs = 500;

/** Tables that are asked for again after commits: in rounds, and once a round however many read each. */
export class LiveTables {
  readonly #tables = new Map<string, Observable<Answer>>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #rounds: Observable<unknown>;
  #asked = 0;
  #closed = false;

  constructor(changes: Observable<unknown>) {
    this.#rounds = changes.pipe(
      throttle(() => this.#pause(), { leading: true, trailing: true }),
      share(),
    );
  }

  /** The table as JSON, which `ask` may give already: now, and whenever it differs. One key's readers share answers. */
  watch(key: string, ask: () => Promise<unknown>): Observable<string> {
    // A newcomer asks for itself, because the last round's answer may be older than a command that it has just sent.
    return defer(() => {
      let newest = this.#asked + 1;
      return merge(this.#answer(ask), this.#shared(key, ask)).pipe(
        filter(({ asked }) => asked === (newest = Math.max(newest, asked))),
        distinctUntilChanged(Object.is, ({ digest }) => digest),
        map(({ json }) => json),
      );
    });
  }

  /** Stops waiting for a store that is out. */
  close(): void {
    this.#closed = true;
  }

  #shared(key: string, ask: () => Promise<unknown>): Observable<Answer> {
    const isOutage = (error: unknown): boolean => !this.#closed && hasCode(error, 'store.unreachable');
    const answer = defer(() => this.#answer(ask)).pipe(
      retry({ delay: (error: unknown) => (isOutage(error) ? timer(retryMs) : throwError(() => error)) }),
      catchError((error: unknown) => (this.#closed ? EMPTY : throwError(() => error))),
    );
    const table =
      this.#tables.get(key) ??
      this.#rounds.pipe(
        switchMap(() => answer),
        finalize(() => this.#tables.delete(key)),
        share(),
      );
    this.#tables.set(key, table);
    return table;
  }

  #answer(ask: () => Promise<unknown>): Promise<Answer> {
    const asked = ++this.#asked;
    const answer = ask()
      .then(table => (typeof table === 'string' ? table : JSON.stringify(table)))
      .then(json => ({ asked, json, digest: createHash('sha256').update(json).digest('base64') }))
      .finally(() => this.#underWay.delete(answer));
    this.#underWay.add(answer);
    return answer;
  }

  #pause(): Observable<unknown> {
    const start = performance.now();
    const rest = (): number =>
      Math.min(pauseMs.most, Math.max(pauseMs.least, pauseToWork * (performance.now() - start)));
    return defer(() => Promise.allSettled(this.#underWay)).pipe(switchMap(() => timer(this.#closed ? 0 : rest())));
  }
}
