import { z } from 'zod';
import { name as teamName } from '../../commands/fields.js';
import { week } from '../../commands/league.js';
import { gamesOf, matchOf, findTeam, weekOf, type LeagueState } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { eventAt } from '../../history/one-line.js';
import { categoryOf } from '../../history/streams.js';
import { action } from '../../runtime/operation.js';
import { GuardedStore } from '../../store/guarded-store.js';
import {
  builtIn,
  isOfLeague,
  isOfMatch,
  laneLabel,
  publicPart,
  type Grant,
  type StoredGrant,
} from '../../services/access/grant.js';
import { Grants } from '../../services/access/grants.js';
import { Issuer } from '../../services/access/issuer.js';
import { secretary, secretaryOrOwnLane, secretaryOrThatLane } from '../access/league-rules.js';
import { answers, league } from '../inputs.js';
import { SeriesChain } from '../../services/series/chain.js';
import { laneGameSchema } from '../../services/leagues/lanes.js';
import { LeagueReader } from '../../services/leagues/reader.js';
import { LeagueService } from '../../services/leagues/service.js';

export interface LaneGameOpened {
  readonly game: string;
  /** Its host's. It ends with the grant that it was got with. */
  readonly token: string;
}

/** From when it was made, or from the match's day if that is later. */
const laneLinkMs = 4 * 86_400_000;

/** A match's game, which is started if need be, and the token that scores it. Asking again gives the same game. */
export const openLanes = action({
  args: [league, ['lanes', laneGameSchema]],
  options: { answers },
  access: secretaryOrOwnLane,
  http: { route: 'POST /api/leagues/:name/lanes', id: 'openLanes', body: 'lanes', limit: 'games' },
  thread: 'tables',
  needs: { service: LeagueService, issuer: Issuer },
  async run({ name, lanes, answers }, { service, issuer }, call): Promise<LaneGameOpened> {
    const opened = await service.openLanes(name, lanes, call.actor, answers);
    return { game: opened, token: await issuer.inGame(opened, 'host', call) };
  },
});

/**
 * A token to hand on: with `week` and `team` a lane's, with `game` its host's, and otherwise the secretary's. A lane's
 * ends with its week, or four days after its match.
 */
export const token = action({
  args: [league],
  options: { week: week.optional(), team: teamName.optional(), game: z.string().optional() },
  access: secretaryOrThatLane,
  http: { route: 'GET /api/leagues/:name/token', id: 'getLeagueToken', wrap: 'token' },
  thread: 'tables',
  needs: { leagues: LeagueReader, grants: Grants, issuer: Issuer },
  async run({ name, week, team, game }, { leagues, grants, issuer }, call): Promise<string> {
    if ((week === undefined) !== (team === undefined) || (game !== undefined && week !== undefined)) {
      throw new ScorebookError('query.invalid', 'Give both week and team, or game, or none of them.');
    }
    const { state } = await leagues.head(name);
    if (game !== undefined) {
      // A stored league may name another league's stream among its games.
      if (categoryOf(game) === 'game' && gamesOf(state).includes(game)) return issuer.inGame(game, 'host', call);
      throw new ScorebookError('access.forbidden', `Game ${game} does not count in ${name}.`);
    }
    const isForThemselves = call.role === (week === undefined ? 'secretary' : 'lane');
    if (isForThemselves && call.token !== undefined) return call.token;
    if (week === undefined || team === undefined) return issuer.tokenOf(await issuer.usual(state.name));
    const own = (await grants.read()).grants.find(({ id }) => id === call.grant);
    const expiresAt = new Date(laneLinkEnd(state, week, team, grants.now(), own)).toISOString();
    const wanted = { role: 'lane', label: laneLabel(week, team), league: state.name, week, team } as const;
    const isTheirs = (grant: StoredGrant): boolean => isOfMatch(grant, name, week, team) && grant.parent === call.grant;
    return issuer.tokenOf(await issuer.make({ ...wanted, expiresAt, parent: call.grant }, call, isTheirs));
  },
});

/** Ends a week's lane links and its games' scorers' links, and gives the lanes' grants. Its scores can then be changed only by an official. */
export const closeWeek = action({
  args: [league, ['week', week]],
  access: secretary,
  http: { route: 'POST /api/leagues/:name/close-week', wrap: 'grants', limit: 'games' },
  thread: 'main',
  needs: { leagues: LeagueReader, grants: Grants, store: GuardedStore, chain: SeriesChain },
  async run({ name, week }, { leagues, grants, store, chain }): Promise<Grant[]> {
    const { state } = await leagues.head(name);
    const ended = [builtIn.oldLanes(name, week).id];
    for (const game of weekOf(state, week).games.keys()) {
      const first = await eventAt(store, game, 0);
      // A game that Scorebook stored whole, as from a sheet or a recap, had no scorer. There are too many to list.
      if (first?.command?.via) continue;
      // The token of an earlier game of its series would bring this one's back.
      const series = first?.command?.follows ? await chain.around(game) : [game];
      ended.push(...series.slice(0, series.indexOf(game) + 1).map(each => builtIn.host(each).id));
    }
    const links = grants.live(await grants.read()).filter(grant => isOfLeague(grant, name) && grant.week === week);
    await grants.revoke(() => [...ended, ...links.map(({ id }) => id)]);
    return links.map(publicPart);
  },
});

function laneLinkEnd(state: LeagueState, week: number, team: string, now: number, makers: Grant | undefined): number {
  const scheduled = weekOf(state, week);
  const day = matchOf(scheduled, findTeam(state, team) ?? team)?.postponed?.until ?? scheduled.date;
  const end = Math.max(now, day ? Date.parse(day) : 0) + laneLinkMs;
  return Math.min(end, makers?.expiresAt ? Date.parse(makers.expiresAt) : Infinity);
}
