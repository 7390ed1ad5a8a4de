import { z } from 'zod';
import { inputParser, type Argument, type Input } from './input.js';
import type { Call, Identity, Job, Needs, Resolved } from './job.js';

export const accessModes = ['open', 'members', 'private'] as const;

/** Who may read and who may start a game, on one server. */
export type AccessMode = (typeof accessModes)[number];

/** Someone whom an embedding program has signed in. */
export interface User {
  readonly actor: string;
  readonly role: 'member' | 'secretary' | 'operator';
  /** A secretary's. */
  readonly league?: string | undefined;
}

/** What a caller has brought, and the mode of the door that they came to. */
export interface Credentials {
  readonly token?: string | undefined;
  readonly user?: User | undefined;
  readonly mode: AccessMode;
}

/** Decides who may call an operation. It refuses by rejecting. */
export interface AccessRule<Input> {
  /** Whom it lets in, as the reference says it. */
  readonly who: string;
  readonly needs: Needs;
  readonly admit: (input: Input, credentials: Credentials, needs: never) => Promise<Identity>;
}

/**
 * Where an operation runs while a server does. `main` is the thread of play, which nothing may hold for long. `tables`
 * keeps the read models and the leagues. `pool` takes long work, and stops it when its caller leaves.
 * `plugins` is `tables`, unless the program gave its projections as objects, which only `main` has.
 */
export type ThreadName = 'main' | 'tables' | 'pool' | 'plugins';

export interface Route {
  /** Such as `GET /api/leagues/:name`. Arguments and options that are not in the path or the body go in the query. */
  readonly route: `${'GET' | 'POST'} /${string}`;
  /** Its `operationId` in OpenAPI. It is made from the operation's name unless given. */
  readonly id?: string;
  /** The argument that is the request's body, or `options` for all the options as JSON. */
  readonly body?: string;
}

/** An operation's place in HTTP. */
export interface Http<Result> extends Route {
  /** Another route that does the same. */
  readonly also?: Route;
  /** The route of a query's server-sent stream. */
  readonly live?: Route;
  /** The field of the answer that holds the result, where that is no object. */
  readonly wrap?: string;
  /** Makes the answer a 201, with this address of what was created. */
  readonly location?: (result: Result) => string;
  /** What the route gives with `format=csv`. */
  readonly csv?: (result: Result) => Promise<{ readonly name: string; readonly text: string }>;
  /** The server's limit that a call counts against. */
  readonly limit?: 'games' | 'commands' | 'audits' | 'uploads' | 'connections';
  /** Whether its answer is compressed for a caller who accepts that. */
  readonly gzip?: boolean;
  /** The largest body, where that is not the usual one. */
  readonly mostBytes?: number;
}

/** What a download gives. */
export interface FileResult<Piece = string | Uint8Array> {
  /** A name to save it under. */
  readonly name: string;
  readonly type: string;
  readonly pieces: AsyncIterable<Piece> | readonly [whole: Piece];
  /** What the file could not hold. */
  readonly warnings?: readonly string[];
}

export type Kind = 'query' | 'action' | 'download';

/** An operation as the runtime sees it. */
export interface Operation extends Job {
  readonly kind: Kind;
  readonly args: readonly Argument[];
  readonly options: z.ZodObject;
  /** Checks what a caller gave. */
  readonly parse: (given: Input) => Input;
  readonly access: AccessRule<never>;
  /** Without it, only the library has the operation. */
  readonly http?: Http<never> | undefined;
  readonly thread: ThreadName | ((input: never) => ThreadName);
  readonly intervalMs?: number | undefined;
}

/** An operation with the types of its method. */
export interface Typed<K extends Kind, Args extends readonly unknown[], Options, Result> extends Operation {
  readonly kind: K;
  /** Only the compiler sees it. */
  readonly types?: { readonly args: Args; readonly options: Options; readonly result: Result };
}

type NoOptions = Record<never, never>;
type InputOf<Args extends readonly Argument[], Options extends z.ZodRawShape> = {
  readonly [Each in Args[number] as Each[0]]: z.output<Each[1]>;
} & Readonly<z.output<z.ZodObject<Options, z.core.$strip & { out: unknown }>>>;
type Given<Args extends readonly Argument[]> = { -readonly [Index in keyof Args]: z.input<Args[Index][1]> };
type GivenOptions<Options extends z.ZodRawShape> = {
  readonly [Name in keyof Options]?: z.input<Options[Name]> | undefined;
};

interface Declaration<Args extends readonly Argument[], Options extends z.ZodRawShape, Named, Result> {
  /** In the order in which its method takes them. The options come last, as one object. */
  readonly args?: Args;
  readonly options?: Options;
  readonly access: AccessRule<NoInfer<InputOf<Args, Options>>>;
  readonly http?: Http<Result>;
  readonly thread: ThreadName | ((input: NoInfer<InputOf<Args, Options>>) => ThreadName);
  readonly needs: Named;
}

/** Declares an operation that only reads, and whose result is the same for all who may ask. It can be watched. */
export function query<
  Named extends Needs,
  Result,
  const Args extends readonly Argument[] = [],
  Options extends z.ZodRawShape = NoOptions,
>(
  declaration: Declaration<Args, Options, Named, Result> & {
    /** The least time between two live answers, where that is longer than usual. */
    readonly intervalMs?: number;
    /**
     * What it gives may share parts with a cache. Callers get a copy. `call` serves only to refuse a caller,
     * and is the library's while the query is watched.
     */
    readonly run: (input: InputOf<Args, Options>, needs: Resolved<Named>, call: Call) => Promise<Result>;
  },
): Typed<'query', Given<Args>, GivenOptions<Options>, Result> {
  return declare('query', declaration);
}

/** Declares an operation that writes, or that is too costly to be watched. */
export function action<
  Named extends Needs,
  Result,
  const Args extends readonly Argument[] = [],
  Options extends z.ZodRawShape = NoOptions,
>(
  declaration: Declaration<Args, Options, Named, Result> & {
    readonly run: (input: InputOf<Args, Options>, needs: Resolved<Named>, call: Call) => Promise<Result>;
  },
): Typed<'action', Given<Args>, GivenOptions<Options>, Result> {
  return declare('action', declaration);
}

/** Declares an operation that gives a file. */
export function download<
  Named extends Needs,
  Piece extends string | Uint8Array,
  const Args extends readonly Argument[] = [],
  Options extends z.ZodRawShape = NoOptions,
>(
  declaration: Declaration<Args, Options, Named, never> & {
    readonly run: (input: InputOf<Args, Options>, needs: Resolved<Named>, call: Call) => Promise<FileResult<Piece>>;
  },
): Typed<'download', Given<Args>, GivenOptions<Options>, Piece> {
  return declare('download', declaration);
}

function declare<K extends Kind>(
  kind: K,
  declaration: Omit<Operation, 'kind' | 'args' | 'options' | 'parse'> & {
    args?: readonly Argument[];
    options?: z.ZodRawShape;
  },
): Operation & { readonly kind: K } {
  const { args = [], http } = declaration;
  const options = z.strictObject(declaration.options ?? {});
  // A short run of the terminal calls few of the operations.
  let parser: Operation['parse'] | undefined;
  const parse = (given: Input): Input => (parser ??= inputParser(args, options, http?.body))(given);
  return { ...declaration, kind, args, options, parse };
}

/** Whether a query may take as long as an audit. */
export function isCostly({ http, thread }: Operation): boolean {
  return http?.limit === 'audits' || thread === 'pool';
}

export function isOperation(job: Job | undefined): job is Operation {
  return job !== undefined && 'access' in job;
}

/** What a book's method has to know of its operation. */
export interface Signature {
  readonly kind: Kind;
  readonly args: readonly string[];
  readonly options: readonly string[];
}

export function signatureOf({ kind, args, options }: Operation): Signature {
  return { kind, args: args.map(([name]) => name), options: Object.keys(options.shape) };
}
