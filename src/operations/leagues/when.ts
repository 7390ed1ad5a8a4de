import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Resolved } from '../../runtime/job.js';
import { HiddenGames } from '../../services/hiding/hidden-games.js';
import { asOf } from '../inputs.js';
import type { LoadedLeague } from '../../services/leagues/loaded-league.js';
import type { Amendment } from '../../services/leagues/past.js';
import { LeagueReader } from '../../services/leagues/reader.js';

const entry = z
  .string()
  .regex(/^[a-z0-9-]{1,64}:\d{1,15}$/, 'must name an entry of the record, as STREAM:REVISION')
  .optional();

/** The options with which a query asks for a league's past. */
export const when = {
  asOf,
  before: entry.describe('Answers as of just before this entry of the record, given as `STREAM:REVISION`.'),
  after: entry.describe('Answers as of just after that entry.'),
};

export const inAnyTime = { leagues: LeagueReader, hidden: HiddenGames };

type Asked = { readonly name: string } & { readonly [Option in keyof typeof when]?: string | undefined };

/** The league now, or at the moment that a query asks for. */
export async function leagueWhen(
  { name, asOf, before, after }: Asked,
  { leagues, hidden }: Resolved<typeof inAnyTime>,
): Promise<LoadedLeague> {
  if ([asOf, before, after].filter(given => given !== undefined).length > 1)
    throw new ScorebookError('query.invalid', 'Give only one of "asOf", "before" and "after".');
  if (asOf !== undefined) return leagues.loadAsOf(name, asOf, await hidden.read());
  const beside = before ?? after;
  if (beside === undefined) return leagues.loadSound(name);
  return leagues.loadBeside(name, before === undefined ? 'after' : 'before', parseEntry(beside), await hidden.read());
}

function parseEntry(text: string): Amendment {
  const [stream = '', revision] = text.split(':');
  return { stream, revision: Number(revision) };
}
