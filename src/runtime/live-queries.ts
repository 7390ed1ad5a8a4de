import { concat, concatMap, defer, distinctUntilChanged, EMPTY, endWith, filter, finalize, from } from 'rxjs';
import { ignoreElements, lastValueFrom, map, merge, of, ReplaySubject, retry, share, startWith, Subject } from 'rxjs';
import { catchError, takeUntil, throwError, timer, Observable } from 'rxjs';
import { mayWaitMs } from '../concurrency/busyness.js';
import { hasCode } from '../errors/scorebook-error.js';
import type { EventStore } from '../store/event-store.js';
import type { LiveAnswer } from './forms.js';
import { oneAtATime } from './one-at-a-time.js';
import { bearsOn } from './reads.js';

/** Works a query out once. The signal aborts when nobody waits for the answer any more. */
type Ask = (signal: AbortSignal) => Promise<LiveAnswer>;

interface Numbered {
  /** Rises with each asking. */
  readonly asked: number;
  readonly answer: LiveAnswer;
}

const usualIntervalMs = 100;
const longestRestMs = 2000;
/** A query rests this many times as long as it took, which leaves most of its thread to other work. */
const restToWork = 3;
/** For all readers together. Each answer is a write, and a crowd's writes must not hold up the players' inputs. */
const crowd = { answersPerSecond: 6000, longestIntervalMs: 1000 };
const retryMs = 500;

/** Queries that are asked again when a stream that they read grows. Readers of one query share each answer. */
export class LiveQueries {
  readonly #shared = new Map<string, Observable<Numbered>>();
  readonly #closing = new ReplaySubject<void>(1);
  /** The stream of each commit, by this process or another. Undefined means that any may have grown. */
  readonly #commits: Observable<string | undefined>;
  #isClosed = false;
  #asked = 0;
  #readers = 0;

  /** `otherChanges` fires when something that is no stream has changed, on which any answer may depend. */
  constructor(store: EventStore, otherChanges: Observable<void> = EMPTY) {
    const commits = new Observable<string | undefined>(subscriber => store.onCommit(id => subscriber.next(id)));
    // The last wake-up brings every query to the store's present end.
    this.#commits = merge(commits, otherChanges.pipe(map(() => undefined))).pipe(
      takeUntil(this.#closing),
      endWith(undefined),
      share(),
    );
  }

  /** The answer now, and then whenever it differs. Equal queries have equal keys. */
  watch(key: string, ask: Ask, intervalMs = usualIntervalMs): Observable<LiveAnswer> {
    return defer(() => {
      const running = this.#shared.get(key);
      let newest = this.#asked + 1;
      this.#readers++;
      // A newcomer asks for itself, because the last shared answer may be older than a command that it has just sent.
      return (running ? merge(this.#answer(ask), running) : this.#start(key, ask, intervalMs)).pipe(
        filter(({ asked }) => {
          newest = Math.max(newest, asked);
          return asked === newest;
        }),
        map(({ answer }) => answer),
        distinctUntilChanged(Object.is, ({ digest }) => digest),
        finalize(() => this.#readers--),
      );
    });
  }

  /** The least time between two answers to a query, given how many read any. */
  get intervalMs(): number {
    const forCrowd = Math.min(crowd.longestIntervalMs, (1000 * this.#readers) / crowd.answersPerSecond);
    return Math.max(usualIntervalMs, forCrowd);
  }

  /** Gives each reader the answer for what is stored by now, and then completes it. */
  async close(): Promise<void> {
    const ended = Promise.allSettled([...this.#shared.values()].map(answers => lastValueFrom(answers)));
    this.#isClosed = true;
    this.#closing.next();
    await ended;
  }

  #start(key: string, ask: Ask, intervalMs: number): Observable<Numbered> {
    const askAgain = new Subject<void>();
    let reads: string | undefined;
    let isRead = (_stream: string): boolean => false;
    let commitsHeard = 0;
    let isFirst = true;

    const answerAndRest = (): Observable<Numbered> => {
      const [began, heardBefore] = [performance.now(), commitsHeard];
      // A commit's own sender is answered before its readers are.
      const answer = isFirst ? this.#answer(ask) : timer(0).pipe(concatMap(() => this.#answerPatiently(ask)));
      isFirst = false;
      return answer.pipe(
        concatMap(numbered => {
          if (reads !== numbered.answer.reads) {
            reads = numbered.answer.reads;
            isRead = bearsOn(numbered.answer.reads);
            // Nobody was listening yet for a commit to a stream that this answer was the first to read.
            if (commitsHeard > heardBefore) askAgain.next();
          }
          return concat(of(numbered), this.#rest(performance.now() - began, intervalMs));
        }),
      );
    };
    const woken = this.#commits.pipe(
      filter(stream => {
        commitsHeard++;
        return stream === undefined || isRead(stream);
      }),
    );
    const answers = merge(woken, askAgain.pipe(takeUntil(this.#closing), startWith(undefined))).pipe(
      oneAtATime(answerAndRest),
      finalize(() => this.#shared.delete(key)),
      share(),
    );
    this.#shared.set(key, answers);
    return answers;
  }

  #answer(ask: Ask): Observable<Numbered> {
    return defer(() => {
      const [asked, reader] = [++this.#asked, new AbortController()];
      let isAnswered = false;
      return from(ask(reader.signal).finally(() => (isAnswered = true))).pipe(
        map(answer => ({ asked, answer })),
        finalize(() => isAnswered || reader.abort()),
      );
    });
  }

  /** Once it has begun, a live query waits out an outage of the store. */
  #answerPatiently(ask: Ask): Observable<Numbered> {
    const isOutage = (error: unknown): boolean => !this.#isClosed && hasCode(error, 'store.unreachable');
    return this.#answer(ask).pipe(
      retry({ delay: (error: unknown) => (isOutage(error) ? timer(retryMs) : throwError(() => error)) }),
      catchError((error: unknown) => (this.#isClosed ? EMPTY : throwError(() => error))),
    );
  }

  #rest(tookMs: number, intervalMs: number): Observable<never> {
    const leastMs = Math.max(this.intervalMs, intervalMs + mayWaitMs());
    const restMs = Math.max(leastMs - tookMs, Math.min(longestRestMs, restToWork * tookMs));
    return timer(restMs).pipe(takeUntil(this.#closing), ignoreElements());
  }
}
