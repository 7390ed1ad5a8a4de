import { createHmac, hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Signer } from '../../audit/signer.js';
import { Lazy } from '../../concurrency/lazy.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { EventStore } from '../../store/event-store.js';
import { requireWhole } from '../../store/failures.js';
import { Tokens } from './tokens.js';

const shortestSecret = 32;

/** All that derives from the one secret. */
export interface Keys {
  readonly secret: string;
  readonly signer: Signer;
  readonly tokens: Tokens;
}

export interface SecretSource {
  readonly given: string | undefined;
  /** Where the secret is kept when none is given. A store in memory has no such place. */
  readonly file: string | undefined;
  /** Whether the events are kept there too, so that making the secret leaves nothing where it is not expected. */
  readonly isBesideEvents: boolean;
  /** Makes this secret the store's own, whichever it had. */
  readonly replace: boolean;
}

/** The store's secret. It is found or made when it is first needed. */
export class KeyRing {
  readonly #found = new Lazy(() => this.#find());
  readonly #agreed = new Lazy(() => this.#agree());
  readonly #atHand = new Lazy(() => this.#tokensAtHand());
  #adopted: string | undefined;

  constructor(
    private readonly store: EventStore,
    private readonly source: SecretSource,
  ) {}

  /** Rejects unless the secret is the one that everyone on this store uses. The first to ask makes it so. */
  get(): Promise<Keys> {
    return this.#agreed.get();
  }

  /** A program may write to a store whose secret only its servers have. It then gets no tokens. */
  async tokensIfAny(): Promise<Tokens | undefined> {
    return (await this.#agreed.ifOpened())?.tokens ?? this.#atHand.get().catch(() => undefined);
  }

  /** Rejects if another secret than this one, which is a backup's, is in use here. */
  async requireFreeFor(secret: string): Promise<void> {
    const { given, file } = this.source;
    const own = (await this.#found.ifOpened())?.secret ?? given ?? (file && (await readSecret(file))) ?? secret;
    const standing = await this.store.getMetadata('key');
    if (own === secret && (standing === undefined || standing === derive(secret).signer.key)) return;
    const advice =
      given === undefined || own === secret ? 'Choose a new data folder or database' : 'Unset SCOREBOOK_SECRET';
    throw new ScorebookError(
      'secret.mismatch',
      `The backup has another secret than the one that is used here. ${advice}.`,
    );
  }

  /** Makes a backup's secret the store's own, and keeps it in the data folder unless it was given. */
  async adopt(secret: string): Promise<void> {
    const { given, file } = this.source;
    if (given === undefined && file !== undefined) await keepSecret(file, secret);
    this.#adopted = secret;
    await this.store.swapMetadata('key', undefined, derive(secret).signer.key);
  }

  async #tokensAtHand(): Promise<Tokens | undefined> {
    const { given, file, isBesideEvents } = this.source;
    if (given === undefined && !isBesideEvents && !(file && existsSync(file))) return undefined;
    const { signer, tokens } = await this.#found.get();
    const standing = await this.store.getMetadata('key');
    return standing === undefined || standing === signer.key ? tokens : undefined;
  }

  async #find(): Promise<Keys> {
    const { given, file, replace } = this.source;
    let secret = given ?? this.#adopted ?? (file === undefined ? undefined : await readSecret(file));
    if (secret === undefined) {
      if (!replace && (await this.store.getMetadata('key')) !== undefined)
        throw mismatch('has a secret, but none was found here');
      secret = randomBytes(32).toString('base64url');
      if (file !== undefined) secret = await keepSecret(file, secret);
    }
    if (secret.length >= shortestSecret) return derive(secret);
    const message = `The secret must have at least ${shortestSecret} characters, and this one has ${secret.length}.`;
    throw new ScorebookError('secret.too-short', message);
  }

  async #agree(): Promise<Keys> {
    await requireWhole(this.store);
    const keys = await this.#found.get();
    const { key } = keys.signer;
    let standing = await this.store.getMetadata('key');
    if (this.source.replace || standing === undefined) standing = await this.store.swapMetadata('key', standing, key);
    if (standing !== key) throw mismatch('is used with another secret');
    return keys;
  }
}

function derive(secret: string): Keys {
  const key = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', secret, '', `scorebook ${purpose}`, 32));
  const tokenKey = key('tokens');
  const tokens = new Tokens(claim => createHmac('sha256', tokenKey).update(claim).digest('base64url'));
  return { secret, signer: new Signer(key('receipts')), tokens };
}

async function readSecret(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, 'utf8')).trim();
  } catch (cause) {
    if (hasCode(cause, 'ENOENT')) return undefined;
    throw new ScorebookError('secret.unreadable', `Cannot read the secret: ${messageOf(cause)}.`, { cause });
  }
}

/** Of processes that start together, the first to link its finished file wins, and all use that one. */
async function keepSecret(file: string, secret: string): Promise<string> {
  const unfinished = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(unfinished, `${secret}\n`, { mode: 0o600, flush: true });
    await link(unfinished, file);
    return secret;
  } catch (cause) {
    const theirs = await readSecret(file);
    if (theirs !== undefined) return theirs;
    const message = `Cannot keep a secret in ${dirname(file)} (${messageOf(cause)}). Set SCOREBOOK_SECRET instead.`;
    throw new ScorebookError('secret.unwritable', message, { cause });
  } finally {
    await rm(unfinished, { force: true });
  }
}

function mismatch(how: string): ScorebookError {
  return new ScorebookError(
    'secret.mismatch',
    `This store ${how}. Set SCOREBOOK_SECRET to the one that its servers share. If that is lost, ` +
      '"scorebook serve --replace-secret" starts afresh, which voids every token.',
  );
}
