import { audit, finalize, fromEvent, lastValueFrom, map, shareReplay } from 'rxjs';
import { takeUntil, tap, timer, type Observable } from 'rxjs';
import type { QueryService } from '../operations/games/query-service.js';
import { mayWaitMs } from '../concurrency/busyness.js';
import { viewOf } from '../projections/project.js';
import type { GameView } from '../projections/projection.js';
import type { Page } from '../store/event-store.js';

const viewIntervalMs = { least: 100, most: 1000 };
/** For all readers together. Each view is a write, and a crowd's writes must not hold up the players' inputs. */
const viewsPerSecond = 6000;

/** A view is held as text. As hundreds of objects, a crowd's views would keep the garbage collector at work. */
interface ViewText {
  readonly revision: number;
  readonly json: string;
}

export function textOf(view: GameView): ViewText {
  return { revision: view.revision, json: JSON.stringify(view) };
}

/** How one kind of connection spells its messages. Those who are sent one view or page in turn share its bytes. */
export class Wire {
  #last: { readonly subject: ViewText | Page; readonly bytes: Buffer } | undefined;

  constructor(
    private readonly spell: {
      readonly view: (view: ViewText) => string;
      readonly events: (page: Page, firstRevision: number) => string;
    },
  ) {}

  view(view: ViewText): Buffer {
    return this.#once(view, () => this.spell.view(view));
  }

  events(page: Page, firstRevision: number): Buffer {
    return this.#once(page, () => this.spell.events(page, firstRevision));
  }

  #once(subject: ViewText | Page, spell: () => string): Buffer {
    if (this.#last?.subject !== subject) this.#last = { subject, bytes: Buffer.from(spell()) };
    return this.#last.bytes;
  }
}

/** One reader's connection. */
export interface Outlet {
  readonly wire: Wire;
  /** Calls back once the system has taken the bytes, which it does not while the reader is stalled. */
  readonly write: (bytes: Buffer, taken: () => void) => void;
  readonly closed: AbortSignal;
}

/** Live games for readers. Each reader has one message under way at most, so a stalled one costs no more than that. */
export class Feeds {
  readonly #views = new Map<string, Observable<ViewText>>();
  #viewers = 0;

  constructor(private readonly queries: QueryService) {}

  /** Every event after a revision, until the outlet closes. A slow reader is served from the store. */
  async events(game: string, after: number, { wire, write, closed }: Outlet): Promise<void> {
    let [busy, goOn] = [false, (): void => {}];
    const taken = (): void => {
      busy = false;
      goOn();
    };
    const isOpenWhenIdle = async (): Promise<boolean> => {
      if (busy && !closed.aborted) await new Promise<void>(resolve => (goOn = resolve));
      return !closed.aborted;
    };
    const send = (bytes: Buffer): true => {
      busy = true;
      write(bytes, taken);
      return true;
    };
    const make = (page: Page, first: number): Buffer => wire.events(page, first);
    const offer = (page: Page, first: number): boolean => !busy && send(make(page, first));
    closed.addEventListener('abort', () => goOn());
    for await (const bytes of this.queries.followAs(game, after + 1, closed, { make, offer })) {
      if (await isOpenWhenIdle()) send(bytes);
      if (!(await isOpenWhenIdle())) return;
    }
  }

  /** Views after a revision, until the outlet closes. A slow reader skips to the newest. */
  async views(game: string, after: number, { wire, write, closed }: Outlet): Promise<void> {
    if (closed.aborted) return;
    // This is `throttle`, without the Observable that it would make for each of thousands of writes a second.
    let busy = false;
    let newest: ViewText | undefined;
    const sendNewest = (): void => {
      const view = closed.aborted ? undefined : newest;
      [busy, newest] = [view !== undefined, undefined];
      if (view) write(wire.view(view), sendNewest);
    };
    const sent = this.#sharedViews(game).pipe(
      tap(view => {
        if (view.revision > after) newest = view;
        if (!busy) sendNewest();
      }),
      takeUntil(fromEvent(closed, 'abort')),
    );
    this.#viewers++;
    await lastValueFrom(sent, { defaultValue: undefined }).finally(() => this.#viewers--);
  }

  /** The least time between two views of one game. */
  get viewIntervalMs(): number {
    const { least, most } = viewIntervalMs;
    return Math.min(most, Math.max(least, (1000 * this.#viewers) / viewsPerSecond));
  }

  #sharedViews(game: string): Observable<ViewText> {
    let shownAt = -Infinity;
    const intervalMs = (): number => Math.max(this.viewIntervalMs, viewIntervalMs.least + mayWaitMs());
    const views =
      this.#views.get(game) ??
      this.queries.watch(game).pipe(
        // A command's events come in one turn, and only the view after the last of them is worth showing.
        audit(() => timer(Math.max(0, shownAt + intervalMs() - performance.now()))),
        tap(() => (shownAt = performance.now())),
        map(snapshot => textOf(viewOf(snapshot))),
        finalize(() => this.#views.delete(game)),
        shareReplay({ bufferSize: 1, refCount: true }),
      );
    this.#views.set(game, views);
    return views;
  }
}
