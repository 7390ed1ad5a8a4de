import { setImmediate as nextTurn } from 'node:timers/promises';
import { catchError, concatMap, defer, EMPTY, ignoreElements, merge, takeUntil, throwError, timer } from 'rxjs';
import type { Observable } from 'rxjs';
import { parseActor } from '../commands/actor.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { copyOf } from '../io/json.js';
import type { FormName, Forms, LiveAnswer, Reply, Request } from './forms.js';
import type { Input } from './input.js';
import { localCall, resolveAll, type Call, type Catalogue, type Identity, type Job, type Resolve } from './job.js';
import type { LiveQueries } from './live-queries.js';
import type { AccessRule, Credentials, Operation, ThreadName } from './operation.js';
import type { Threads } from './threads/threads.js';

/** Someone who asks for an operation, before it is known whether they may. */
export interface Caller extends Credentials, Pick<Call, 'isRemote' | 'send' | 'leaving'> {
  /** Whom the program that opened the store acts for. It must never come from a request. */
  readonly actor?: string | undefined;
}

/** A request whose input has been checked, and whose caller has been let in. */
export interface Admitted extends Request {
  readonly operation: Operation;
}

/** The one way to an operation, for the library and the server alike: its input, then its access rule, then its thread. */
export class Dispatcher {
  readonly #admitting = new Set<Promise<Identity>>();

  constructor(
    private readonly resolve: Resolve,
    private readonly catalogue: Catalogue,
    private readonly forms: Forms,
    private readonly threads: Threads,
    private readonly live: LiveQueries,
    /** Fires when some grant may have ended. */
    private readonly accessChanges: Observable<unknown>,
    /** Fires when some game may have been hidden, which shuts out even those who came with no token. */
    private readonly hidings: Observable<unknown>,
  ) {}

  /** A program that has opened the store itself may do everything, unless it acts with someone's token. */
  async identify(access: AccessRule<never>, input: object, caller: Caller): Promise<Identity> {
    if (isOwner(caller)) return localCall;
    const admitting = access.admit(input as never, caller, resolveAll(access.needs, this.resolve) as never);
    this.#admitting.add(admitting);
    return admitting.finally(() => this.#admitting.delete(admitting));
  }

  /** Resolves once everyone who has asked so far is refused, or let in and under way. */
  async admitted(): Promise<void> {
    if (this.#admitting.size === 0) return;
    await Promise.allSettled(this.#admitting);
    await nextTurn();
  }

  /** Fails as soon as a caller who was let in would no longer be. */
  whileAdmitted(access: AccessRule<never>, input: object, caller: Caller): Observable<never> {
    const changes = caller.token === undefined ? this.hidings : merge(this.hidings, this.accessChanges);
    const isRefusal = (error: unknown): boolean =>
      error instanceof ScorebookError && (error.code.startsWith('access.') || error.code === 'game.hidden');
    const check = defer(() => this.identify(access, input, caller)).pipe(
      catchError((error: unknown) => (isRefusal(error) ? throwError(() => error) : EMPTY)),
    );
    // The first look is for a change that came between their admission and now.
    return merge(timer(0), changes).pipe(
      concatMap(() => check),
      ignoreElements(),
    );
  }

  /** For a stream that is no query: it begins once its caller is let in, and fails when they no longer would be. */
  guarded<Value>(
    access: AccessRule<never>,
    input: object,
    caller: Caller,
    source: Observable<Value>,
  ): Observable<Value> {
    if (isOwner(caller)) return source;
    return defer(() => this.identify(access, input, caller)).pipe(
      concatMap(() => source.pipe(takeUntil(this.whileAdmitted(access, input, caller)))),
    );
  }

  async admit(operation: Operation, given: Input, caller: Caller): Promise<Admitted> {
    const input = operation.parse(given);
    const { isRemote, send, leaving } = caller;
    const { role, sender, token, grant, league, ...identity } = await this.identify(operation.access, input, caller);
    const actor = parseActor(caller.actor ?? identity.actor);
    return { operation, input, call: { role, sender, actor, token, grant, league, isRemote, send, leaving } };
  }

  /** The result as the library gives it. A local command enters its game's queue before this returns. */
  call(operation: Operation, given: Input, caller: Caller): Promise<unknown> {
    const call = caller.actor === undefined ? localCall : { ...localCall, actor: parseActor(caller.actor) };
    const result = isOwner(caller)
      ? this.#run('value', { operation, input: operation.parse(given), call })
      : this.admit(operation, given, caller).then(admitted => this.#run('value', admitted));
    // A query's result may share arrays with a cache, which a caller's `sort` or `reverse` must not reach.
    return operation.kind === 'query' ? result.then(copyOf) : result;
  }

  /** One operation's call of another, which runs in its own thread. */
  callWithin(operation: Operation, input: Input, call: Call): Promise<unknown> {
    return this.#run('value', { operation, input, call });
  }

  /** Runs a part of a write in the thread that keeps the tables. */
  inTables<Given extends object, Result>(job: Job<Given, Result>, input: Given): Promise<Result> {
    const request = { operation: job as unknown as Operation, input: input as Input, call: localCall };
    const { threads, forms } = this;
    return (
      threads.areStarted ? threads.run('tables', 'value', request) : forms.value(job, request)
    ) as Promise<Result>;
  }

  reply(request: Admitted, form: 'reply' | 'csv' = 'reply'): Promise<Reply> {
    return this.#run(form, request) as Promise<Reply>;
  }

  /** A query's answer now, and then whenever it differs. */
  watch(operation: Operation, given: Input, caller: Caller): Observable<LiveAnswer> {
    const follow = ({ input }: Pick<Request, 'input'>): Observable<LiveAnswer> => {
      const key = JSON.stringify([this.catalogue.nameOf(operation), input]);
      const ask = (signal: AbortSignal): Promise<unknown> =>
        this.#run('live', { operation, input, call: { ...localCall, leaving: () => signal } });
      return this.live.watch(key, ask as () => Promise<LiveAnswer>, operation.intervalMs);
    };
    if (isOwner(caller)) return defer(() => follow({ input: operation.parse(given) }));
    return defer(() => this.admit(operation, given, caller)).pipe(
      concatMap(admitted =>
        follow(admitted).pipe(takeUntil(this.whileAdmitted(operation.access, admitted.input, caller))),
      ),
    );
  }

  #run(form: FormName, request: Admitted): Promise<unknown> {
    const wanted = threadOf(request);
    const thread = wanted !== 'plugins' ? wanted : this.threads.canLoadProjections ? 'tables' : 'main';
    // A program's own long work stays with it, where its files and its listeners are.
    const isElsewhere = thread === 'tables' || (thread === 'pool' && request.call.isRemote);
    if (isElsewhere && this.threads.areStarted) return this.threads.run(thread, form, request);
    return this.forms[form](request.operation, request);
  }
}

function isOwner({ isRemote, token }: Caller): boolean {
  return !isRemote && token === undefined;
}

export function threadOf({ operation: { thread }, input }: Admitted): ThreadName {
  return typeof thread === 'function' ? thread(input as never) : thread;
}
