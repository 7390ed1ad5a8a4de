import { keyOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import type { Tokens } from '../tokens.js';

type Official = 'operator' | 'host';

/** What a scorer's token is for. No stream has such an id, so the token opens nothing else. */
export function lanesOf(league: string, { week, team }: { readonly week: number; readonly team: string }): string {
  return JSON.stringify([leagueStream(league), week, keyOf(team)]);
}

/** The secretary is the host of the league's stream. The host of `also`, a game or a pair of lanes, passes too. */
export function officialOf(tokens: Tokens, league: string, token: string | undefined, also?: string): Official {
  if (token === undefined) {
    throw new ScorebookError('access.token-needed', `This needs the token of the secretary of ${league}.`);
  }
  for (const subject of [leagueStream(league), ...(also === undefined ? [] : [also])]) {
    const bearer = tokens.bearerOf(subject, token);
    if (bearer === 'operator' || bearer === 'host') return bearer;
  }
  throw new ScorebookError(
    'access.invalid-token',
    `This token was not given out for that in ${league}. Ask for the link again.`,
  );
}
