import type { Accepted, Sending } from '../commands/handler.js';
import type { Sender } from '../domain/history.js';

/** How the container knows a service: by its class, or else by a symbol. */
export type ServiceId<Service> = (abstract new (...needs: never[]) => Service) | ServiceSymbol<Service>;
export type ServiceSymbol<Service> = symbol & { readonly stands?: Service };
export type Resolve = <Service>(id: ServiceId<Service>) => Service;

/** The services of one open store. */
export interface OpenContainer {
  readonly get: Resolve;
  /** Waits for commands under way, lets the Observables reach the end, and closes the store. */
  readonly close: () => Promise<void>;
}

/** The services that a function names. It is handed these and no others. */
export type Needs = Readonly<Record<string, ServiceId<unknown>>>;
export type Resolved<Named extends Needs> = {
  readonly [Name in keyof Named]: Named[Name] extends ServiceId<infer Service> ? Service : never;
};

export function resolveAll<Named extends Needs>(needs: Named, resolve: Resolve): Resolved<Named> {
  return Object.fromEntries(Object.entries(needs).map(([name, id]) => [name, resolve(id)])) as Resolved<Named>;
}

/** What someone is to the subject of a call. `local` is a program that has opened the store itself. */
export type Role = 'local' | 'operator' | 'member' | 'secretary' | 'lane' | 'host' | 'player' | 'guest';

/** Who a caller has proved to be. */
export interface Identity {
  readonly role: Role;
  /** What the history records of their commands. */
  readonly sender: Sender;
  /** Recorded beside the sender: the label of their grant, or the user whom the store's own program names. */
  readonly actor?: string;
  /** The token that proved it, and the id of the grant that anything they are given ends with. */
  readonly token?: string | undefined;
  readonly grant?: string | undefined;
  /** What they hold. For a game's token that was given under another grant, it is that other. */
  readonly scope?: { readonly role: Role };
  /** The league that a secretary's call is confined to, where the call names none. */
  readonly league?: string | undefined;
}

/** A call that has passed its access rule. */
export interface Call extends Identity {
  /** Whether it came over the network, where sizes are limited. */
  readonly isRemote: boolean;
  /** A server's way to send a command, which counts it against the caller's limits. Only the main thread has it. */
  readonly send?: ((game: string, command: unknown, sending: Sending) => Promise<Accepted>) | undefined;
  /** Aborts when the caller leaves. Only long work that runs in the main thread has it, since another thread is ended. */
  readonly signal?: AbortSignal | undefined;
  /** Gives a signal that aborts when the caller no longer waits for the answer. Only the main thread has it. */
  readonly leaving?: (() => AbortSignal) | undefined;
  /** Whether it is a change by someone with a token or a sign-in, which never queues behind readers. */
  readonly isWrite?: boolean;
}

export const localCall: Call = { role: 'local', sender: 'local', isRemote: false };

/** A function that any thread can run, given its name. Its input and its result are copied between threads. */
export interface Job<Input = never, Result = unknown> {
  readonly needs: Needs;
  readonly run: (input: Input, needs: never, call: Call) => Promise<Result>;
}

/** Declares a job that no caller asks for: a part of some operation's work. */
export function job<Input, Named extends Needs, Result>(declaration: {
  readonly needs: Named;
  readonly run: (input: Input, needs: Resolved<Named>) => Promise<Result>;
}): Job<Input, Result> {
  return declaration;
}

/** Every job and operation by its name, which is how one thread asks another for it. */
export class Catalogue {
  readonly #jobs = new Map<string, Job>();
  readonly #names = new Map<Job, string>();

  /** A group within a group gives names such as `leagues.lineUps`. */
  constructor(...groups: readonly object[]) {
    for (const group of groups) this.#add(group, '');
  }

  get entries(): [name: string, job: Job][] {
    return [...this.#jobs];
  }

  get(name: string): Job | undefined {
    return this.#jobs.get(name);
  }

  nameOf(job: Job): string {
    const name = this.#names.get(job);
    if (name === undefined) throw new Error('A job must be in the catalogue before another thread can run it.');
    return name;
  }

  #add(group: object, prefix: string): void {
    for (const [name, member] of Object.entries(group) as [string, Job | object][]) {
      if ('run' in member) {
        this.#jobs.set(prefix + name, member);
        this.#names.set(member, prefix + name);
      } else {
        this.#add(member, `${prefix}${name}.`);
      }
    }
  }
}
