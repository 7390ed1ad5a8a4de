import { createHash } from 'node:crypto';
import { toJson, type Json } from '../io/json.js';
import type { GameView } from '../projections/projection.js';
import type { Input } from './input.js';
import { resolveAll, type Call, type Job, type Resolve } from './job.js';
import type { FileResult, Operation } from './operation.js';
import { trace, type Reads } from './reads.js';

/** One answer of a live query. It is held as text: as objects, a crowd's answers would keep the garbage collector busy. */
export interface LiveAnswer {
  readonly json: Json;
  /** What a reader remembers of its last answer, since the answers of thousands would fill the heap. */
  readonly digest: string;
  /** If the result is a game's view, its revision. */
  readonly revision: number | undefined;
  readonly reads: Json<Reads>;
}

/** What a route sends. */
export type Reply = FileResult | { readonly json: Json | Uint8Array; readonly location: string | undefined };

export interface Request {
  readonly input: Input;
  readonly call: Call;
}

export type FormName = 'value' | 'reply' | 'csv' | 'live';

/**
 * Runs a job in this thread, and gives its result in the form that the way in needs. So the thread that works a result
 * out also serialises it, and the main thread only passes it on.
 */
export class Forms {
  readonly #needs = new WeakMap<Job, Record<string, unknown>>();
  /** A cache freezes a result that it will give again, which then need not be serialised again. */
  readonly #serialised = new WeakMap<object, Json>();

  constructor(private readonly resolve: Resolve) {}

  value(job: Job, { input, call }: Request): Promise<unknown> {
    return job.run(input as never, this.#needsOf(job) as never, call);
  }

  async reply(operation: Operation, request: Request): Promise<Reply> {
    const { kind, http } = operation;
    const result = await this.value(operation, request);
    if (kind === 'download') return result as FileResult;
    const json = kind === 'query' ? this.#serialise(result) : toJson(result);
    return {
      json: (http?.wrap ? `{"${http.wrap}":${json}}` : json) as Json,
      location: http?.location?.(result as never),
    };
  }

  async csv(operation: Operation, request: Request): Promise<Reply> {
    const { name = '', text = '' } =
      (await operation.http?.csv?.((await this.value(operation, request)) as never)) ?? {};
    return { name, type: 'text/csv; charset=utf-8', pieces: [text] };
  }

  async live(operation: Operation, { input, call }: Request): Promise<LiveAnswer> {
    const reads: Reads = { streams: [], prefixes: [] };
    const needs = Object.entries(this.#needsOf(operation)).map(([name, each]) => [name, trace(each as object, reads)]);
    const result = await operation.run(input as never, Object.fromEntries(needs) as never, call);
    const json = this.#serialise(result);
    const { game, revision } = Object(result) as Partial<GameView>;
    return {
      json,
      digest: createHash('sha256').update(json).digest('base64'),
      revision: game ? revision : undefined,
      reads: toJson(reads),
    };
  }

  #needsOf(job: Job): Record<string, unknown> {
    const needs = this.#needs.get(job) ?? resolveAll(job.needs, this.resolve);
    this.#needs.set(job, needs);
    return needs;
  }

  #serialise(result: unknown): Json {
    if (!Object.isFrozen(result) || typeof result !== 'object' || result === null) return toJson(result);
    const json = this.#serialised.get(result) ?? toJson(result);
    this.#serialised.set(result, json);
    return json;
  }
}
