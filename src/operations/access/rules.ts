// What an access rule is made of, and the simplest rules. The others are in the files beside this one.
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import type { Identity, Needs, Resolved, Role } from '../../runtime/job.js';
import type { AccessRule, Credentials } from '../../runtime/operation.js';
import { Holders, type Holder } from './holders.js';

export type InGame = { readonly game: string };
export type InLeague = { readonly name: string };

export const guest: Identity = { role: 'guest', sender: 'guest' };
const insiders: readonly Role[] = ['operator', 'secretary', 'member'];

export function rule<Input, Named extends Needs>(
  who: string,
  needs: Named,
  admit: (input: Input, credentials: Credentials, needs: Resolved<Named>) => Promise<Identity>,
): AccessRule<Input> {
  return { who, needs, admit };
}

export const anyone = rule('Anyone', {}, async (_: unknown) => guest);

export const libraryOnly = rule('A program that has opened the store', {}, async (_: unknown) => {
  throw new ScorebookError('access.forbidden', 'No token gives this right. It belongs to whoever opens the store.');
});

export const operator = rule('The operator', { holders: Holders }, (_: unknown, credentials, { holders }) =>
  asOperator(holders, credentials),
);

/** The first of a caller's rights that will do. `advice` says what would have. */
export function pick(
  found: readonly Holder[],
  willDo: (holder: Holder) => boolean,
  credentials: Credentials,
  advice: string,
): Holder {
  const holder = found.find(willDo);
  if (holder) return holder;
  throw refusal(credentials, found, advice);
}

export function refusal({ token }: Credentials, found: readonly Holder[], advice: string): ScorebookError {
  if (found.length > 0) return new ScorebookError('access.forbidden', advice);
  if (token === undefined) return new ScorebookError('access.token-needed', advice);
  const message = 'This link was not given out for that by this server, or has been replaced. Ask for it again.';
  return new ScorebookError('access.invalid-token', message);
}

export async function asOperator(holders: Holders, credentials: Credentials): Promise<Identity> {
  const holder = (await holders.of(credentials, {})).find(({ role }) => role === 'operator');
  if (holder) return holder;
  const code = credentials.token === undefined && !credentials.user ? 'access.token-needed' : 'access.forbidden';
  throw new ScorebookError(code, `This needs the operator's token, which "scorebook serve" prints when it starts.`);
}

export function isInsider({ role }: Holder): boolean {
  return insiders.includes(role);
}

export function unlessEnded(error: unknown): Holder[] {
  if (hasCode(error, 'access.invalid-token')) return [];
  throw error;
}
