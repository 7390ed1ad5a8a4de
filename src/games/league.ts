import { leagueRoles, leagueSchemas } from '../commands/league.js';
import type { Rulebook } from '../commands/rulebook.js';
import type { StartLeague } from '../domain/league/commands.js';
import { league } from '../domain/league/decider.js';
import { leagueStream } from '../history/league-stream.js';
import { leagueSchema } from '../projections/league/history.js';

/** A league's stream is decided, chained and audited as a game's is. It has no view: its figures need its games. */
export interface League extends Rulebook {
  readonly category: 'league';
}

export const leagueType: League = {
  ...leagueSchema,
  decider: league,
  schemas: leagueSchemas,
  roles: leagueRoles,
  streamOf: opener => leagueStream((opener as StartLeague).name),
};
