import { createHmac, hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Signer } from '../../audit/receipt.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { EventStore } from '../../store/event-store.js';

const shortestSecret = 32;

/** All that derives from the one secret. */
export interface Keys {
  readonly signer: Signer;
  /** A proof, which only a holder of the secret can make, for a token's claim. */
  readonly mac: (claim: string) => string;
}

interface SecretSource {
  readonly given: string | undefined;
  /** Where the secret is kept when none is given. A store in memory has no such place. */
  readonly file: string | undefined;
  /** Makes this secret the store's own, whichever it had. */
  readonly replace: boolean;
}

/** Finds or makes the secret, and makes sure that it is the one that everyone on this store uses. */
export async function openKeys(store: EventStore, { given, file, replace }: SecretSource): Promise<Keys> {
  let secret = given ?? (file === undefined ? undefined : await readSecret(file));
  if (secret === undefined) {
    if (!replace && (await store.getMetadata('key')) !== undefined)
      throw mismatch('has a secret, but none was found here');
    secret = randomBytes(32).toString('base64url');
    if (file !== undefined) secret = await keepSecret(file, secret);
  }
  if (secret.length < shortestSecret) {
    const message = `The secret must have at least ${shortestSecret} characters, and this one has ${secret.length}.`;
    throw new ScorebookError('secret.too-short', message);
  }

  const keys = derive(secret);
  const { key } = keys.signer;
  let standing = await store.getMetadata('key');
  if (replace || standing === undefined) standing = await store.swapMetadata('key', standing, key);
  if (standing !== key) throw mismatch('is used with another secret');
  return keys;
}

function derive(secret: string): Keys {
  const key = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', secret, '', `scorebook ${purpose}`, 32));
  const tokenKey = key('tokens');
  return {
    signer: new Signer(key('receipts')),
    mac: claim => createHmac('sha256', tokenKey).update(claim).digest('base64url'),
  };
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
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, `${secret}\n`, { mode: 0o600, flush: true });
    await link(draft, file);
    return secret;
  } catch (cause) {
    const theirs = await readSecret(file);
    if (theirs !== undefined) return theirs;
    const message = `Cannot keep a secret in ${dirname(file)} (${messageOf(cause)}). Set SCOREBOOK_SECRET instead.`;
    throw new ScorebookError('secret.unwritable', message, { cause });
  } finally {
    await rm(draft, { force: true });
  }
}

function mismatch(how: string): ScorebookError {
  return new ScorebookError(
    'secret.mismatch',
    `This store ${how}. Set SCOREBOOK_SECRET to the one that its servers share. If that is lost, ` +
      '"scorebook serve --replace-secret" starts afresh, which voids every token.',
  );
}
