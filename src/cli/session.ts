import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Book } from '../book/book.js';
import type { Client } from '../client/index.js';
import type { ScorebookError } from '../errors/scorebook-error.js';
import { openInput, type Input } from '../io/source.js';
import { wholeOf } from '../io/text.js';
import type { Scorebook } from '../library/scorebook.js';
import type { Resolve } from '../runtime/job.js';
import type { StreamType } from '../games/stream-types.js';
import { gameIdPattern } from '../history/line.js';
import { isPacked } from '../files/packed/header.js';
import { requireCreated, requireWhole } from '../store/failures.js';
import { GuardedStore } from '../store/guarded-store.js';
import { styleFor, type Drawing, type Style } from './drawing/style.js';
import { wrongUsage } from './failures.js';
import { Output, type OutputStream } from './output.js';
import { loadPlugins } from '../runtime/plugins.js';
import { printable, printableJson, printableText } from './printable.js';
import { showRebuilds } from './progress.js';
import { drawRefusal } from './questions.js';

/** All that the program takes from its process. */
export interface Surroundings {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly stdin: () => Readable;
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  /** From this call on, Ctrl-C aborts the signal instead of ending the process. */
  readonly interruption: () => AbortSignal;
}

/** The flags that every call takes. */
export interface Settings {
  readonly data?: string;
  readonly store?: string;
  readonly server?: string;
  readonly token?: string;
  readonly json?: boolean;
  readonly plugin?: readonly string[];
}

interface Opened {
  readonly book: Scorebook;
  /** Its services, for a report that is printed while it is made. */
  readonly get: Resolve;
}

/** One run of the program: where it reads and writes, and its book, which is opened only if a call asks for it. */
export class Session {
  readonly out: Output;
  readonly err: Output;
  /** A call sets it to 1 for a finding. A refusal is thrown instead. */
  exitCode: 0 | 1 | 3 = 0;
  #opened: Opened | undefined;
  #client: Client | undefined;
  #stdinTaken = false;

  constructor(
    readonly surroundings: Surroundings,
    private readonly flags: () => Settings,
  ) {
    this.out = new Output(surroundings.stdout);
    this.err = new Output(surroundings.stderr);
  }

  get settings(): Settings {
    const { env } = this.surroundings;
    const {
      data = env.SCOREBOOK_DATA || undefined,
      store = env.SCOREBOOK_STORE || undefined,
      ...others
    } = this.flags();
    return { data, store, ...others };
  }

  get json(): boolean {
    return this.flags().json === true;
  }

  get style(): Style {
    return styleFor(this.out.stream, this.surroundings.env);
  }

  get isRemote(): boolean {
    return this.flags().server !== undefined;
  }

  get token(): string | undefined {
    return this.flags().token ?? (this.surroundings.env.SCOREBOOK_TOKEN || undefined);
  }

  /** The server's book with `--server`, and otherwise the store's. */
  async book(): Promise<Book> {
    return this.isRemote ? this.client() : (await this.openStore()).book;
  }

  async client(): Promise<Client> {
    const { server, data, store } = this.flags();
    if (server === undefined) throw wrongUsage("This call needs --server, with the server's address.");
    if (data !== undefined || store !== undefined) throw wrongUsage('Give either --server, or --data and --store.');
    const { connect } = await import('../client/index.js');
    return (this.#client ??= connect(server, { token: this.token }));
  }

  /** For a call that no server can do. */
  async openStore(settings?: Settings): Promise<Opened> {
    this.requireLocal();
    const opened = await this.openStoreToCopyInto(settings);
    await requireWhole(opened.get(GuardedStore));
    return opened;
  }

  /** For a restore or a mirror. This store may hold only a part of a backup. */
  async openStoreToCopyInto({ data, store }: Settings = this.settings): Promise<Opened> {
    if (this.#opened) return this.#opened;
    const [{ openContainer }, { scorebookOver }] = await Promise.all([
      import('../container.js'),
      import('../library/scorebook.js'),
    ]);
    const { plugin: plugins } = this.settings;
    const secret = this.surroundings.env.SCOREBOOK_SECRET || undefined;
    const definitions = await loadPlugins(plugins);
    const onRebuild = showRebuilds(this.err);
    const container = await openContainer({ data, store, secret, clock: false, ...definitions, plugins, onRebuild });
    return (this.#opened = { book: scorebookOver(container), get: container.get });
  }

  /** For a call about all that is stored, which must not succeed in the wrong folder. */
  async existingStore(): Promise<Opened> {
    const [opened, { data, store }] = [await this.openStore(), this.settings];
    const where = store === undefined ? `in ${resolve(data ?? 'scorebook-data')}` : 'at that URL';
    await requireCreated(opened.get(GuardedStore), where);
    return opened;
  }

  requireLocal(): void {
    if (this.isRemote) throw wrongUsage('No server can do this call, so it takes no --server.');
    if (this.flags().token !== undefined) throw wrongUsage('--token goes with --server. The store itself needs none.');
  }

  /** The games that are defined, for a call that opens no store. */
  async games(): Promise<readonly StreamType[]> {
    return (await import('../games/stream-types.js')).streamTypesWith((await loadPlugins(this.settings.plugin)).games);
  }

  /** The book, and its game with this id or prefix. */
  async find(name: string): Promise<{ readonly book: Book; readonly game: string }> {
    const book = await this.book();
    return { book, game: await book.find(name) };
  }

  /** A file, or standard input for `-`. A packed history comes unpacked, unless it is to go to a server. */
  async input(path: string): Promise<Input> {
    const input = await this.#open(path);
    return !this.isRemote && (await isPacked(input))
      ? (await import('../files/packed/unpack.js')).unpacked(await this.games(), input)
      : input;
  }

  async #open(path: string): Promise<Input> {
    if (path !== '-') return openInput(path);
    if (this.#stdinTaken) throw wrongUsage('Standard input can be read only once, so give "-" only once.');
    this.#stdinTaken = true;
    return openInput(await buffer(this.surroundings.stdin()), 'Standard input');
  }

  async text(path: string): Promise<string> {
    const input = await this.input(path);
    return wholeOf(await input.text());
  }

  /** Drawings see only printable text, so that none of them has to think of it. */
  draw<Value>(value: Value, drawing: Drawing<Value>): readonly string[] {
    return drawing(printable(value), this.style);
  }

  /** Prints a result: as one line of JSON, or drawn for a person. */
  show<Value>(value: Value, drawing: Drawing<Value>): Promise<void> {
    const lines = this.json ? [printableJson(value)] : this.draw(value, drawing);
    return this.out.write(lines.map(line => `${line}\n`).join(''));
  }

  /** Tells the person something that is no part of the result. */
  note(text: string): void {
    this.err.put(`${printableText(text)}\n`);
  }

  /** On a server, whoever starts something needs its token to go on. */
  noteToken(token: string | undefined, what: string): void {
    if (this.isRemote) this.note(this.json ? JSON.stringify({ token }) : `To ${what}, give --token ${token}`);
  }

  complain(error: ScorebookError): void {
    const { code, message, questions } = error;
    const advice = code === 'access.token-needed' && this.token === undefined ? ' Give it with --token.' : '';
    if (this.json) this.note(JSON.stringify({ code, message, questions }));
    else for (const line of drawRefusal(error)) this.note(line + advice);
  }

  async close(): Promise<void> {
    await this.#opened?.book.close();
    await this.#client?.close();
    await this.out.flush();
  }
}

/** Tells `GAME|FILE` apart. What could not be a game's id is taken for a file, even a missing one. */
export function namesFile(name: string): boolean {
  if (name === '-' || !gameIdPattern.test(name.trim().toLowerCase())) return true;
  return statSync(name, { throwIfNoEntry: false })?.isDirectory() === false;
}
