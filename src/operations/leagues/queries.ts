import { z } from 'zod';
import { whole } from '../../commands/fields.js';
import { week } from '../../commands/league.js';
import { limits, type LeagueRules } from '../../domain/league/settings.js';
import { findTeam, gamesOf, lastWeekWithGames, rulesIn, unknownTeam, weekWith } from '../../domain/league/state.js';
import { refused, ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { protestsOf } from '../../projections/league/history.js';
import { lineUpsOf, recordOfBowler } from '../../projections/league/in-force.js';
import type { BowlerRecord, LeagueAmendment, LeagueChange, LeagueSummary } from '../../projections/league/view.js';
import type { LineUps, MatchResult, Protest } from '../../projections/league/view.js';
import { query } from '../../runtime/operation.js';
import { reader, readerOfGame, readerOfLeague } from '../access/reading-rules.js';
import { GameQueries } from '../../services/games/game-queries.js';
import { asOf, game, league } from '../inputs.js';
import { requireBowler } from '../../services/leagues/loaded-league.js';
import { LeagueReader } from '../../services/leagues/reader.js';
import { inAnyTime, leagueWhen, when } from './when.js';

export interface LeagueRecord {
  readonly protests: readonly Protest[];
  readonly amendments: readonly LeagueAmendment[];
}

const ofLeague = { access: readerOfLeague, thread: 'tables', needs: inAnyTime } as const;

const amendment = z.object({ stream: z.string(), revision: z.int().min(0) });

/** Every league, by name. */
export const list = query({
  ...ofLeague,
  access: reader,
  http: { route: 'GET /api/leagues', id: 'listLeagues', wrap: 'leagues' },
  run: async (_, { leagues }): Promise<LeagueSummary[]> => {
    const found: LeagueSummary[] = [];
    const unreadable = new Map<string, ScorebookError>();
    for await (const { stream, state } of leagues.heads(unreadable))
      found.push({ name: state.name, stream, week: await leagues.lastWeek(state), teams: state.teams.length });
    for (const [stream, { message }] of unreadable)
      found.push({
        name: await leagues.nameOf(stream).catch(() => stream),
        stream,
        week: 0,
        teams: 0,
        problem: message,
      });
    return found.sort((a, b) => a.name.localeCompare(b.name));
  },
});

/** A league's rules in a week. It reads none of the league's games. */
export const rules = query({
  ...ofLeague,
  args: [league],
  options: { week: week.optional().describe('The week after the last with games, unless given.'), asOf },
  http: { route: 'GET /api/leagues/:name/rules' },
  async run(asked, { leagues }): Promise<LeagueRules> {
    const { state } = await leagues.head(asked.name, asked.asOf);
    return rulesIn(state, asked.week ?? lastWeekWithGames(state) + 1);
  },
});

/** A bowler's season: each night's games, and the working of each average and handicap. */
export const bowler = query({
  ...ofLeague,
  args: [league, ['bowler', z.string()]],
  options: when,
  http: { route: 'GET /api/leagues/:name/bowler', id: 'getLeagueBowler' },
  async run({ bowler, ...asked }, needs): Promise<BowlerRecord> {
    const { season } = await leagueWhen(asked, needs);
    return recordOfBowler(season, requireBowler(season, bowler));
  },
});

/** A team's match, with the totals behind each point. */
export const match = query({
  ...ofLeague,
  args: [league, ['team', z.string()]],
  options: { week: whole(0, limits.weeks).optional().describe('The latest with results unless given.'), ...when },
  http: { route: 'GET /api/leagues/:name/match', id: 'getLeagueMatch' },
  async run(asked, needs): Promise<MatchResult> {
    const loaded = await leagueWhen(asked, needs);
    const team = findTeam(loaded.head.state, asked.team);
    if (team === undefined) throw refused(unknownTeam(loaded.head.state, asked.team));
    const { week, matches } = loaded.table(asked.week);
    const theirs = matches.find(({ teams }) => teams.includes(team));
    if (theirs) return theirs;
    throw new ScorebookError('league.no-match', `${team} has no match in week ${week}.`);
  },
});

/** A week's matches, and the average and handicap that each bowler has in it. */
export const lineUps = query({
  ...ofLeague,
  args: [league, ['week', week]],
  options: when,
  http: { route: 'GET /api/leagues/:name/line-ups', id: 'getLineUps' },
  run: async ({ week, ...asked }, needs): Promise<LineUps> => lineUpsOf((await leagueWhen(asked, needs)).season, week),
});

/** The ids of the games that count. */
export const games = query({
  ...ofLeague,
  args: [league],
  options: when,
  http: { route: 'GET /api/leagues/:name/games', id: 'listLeagueGames', wrap: 'games' },
  async run(asked, needs): Promise<string[]> {
    const { name, asOf, before, after } = asked;
    const isByEntry = (before ?? after) !== undefined;
    return gamesOf((isByEntry ? (await leagueWhen(asked, needs)).head : await needs.leagues.head(name, asOf)).state);
  },
});

/** The protests in a league's games, and its corrections and rulings with the newest first. */
export const record = query({
  ...ofLeague,
  args: [league],
  options: { asOf },
  http: { route: 'GET /api/leagues/:name/record', id: 'getLeagueRecord', limit: 'audits' },
  async run(asked, needs): Promise<LeagueRecord> {
    const loaded = await leagueWhen(asked, needs);
    const amendments = await needs.leagues.entriesOf(loaded, await needs.hidden.read(), asked.asOf);
    return { protests: protestsOf(loaded.season), amendments };
  },
});

/** The disputes in a league's games. */
export const protests = query({
  ...ofLeague,
  args: [league],
  options: when,
  http: { route: 'GET /api/leagues/:name/protests', id: 'listProtests', wrap: 'protests' },
  run: async (asked, needs): Promise<Protest[]> => protestsOf((await leagueWhen(asked, needs)).season),
});

/** The record, the newest first: one entry for each correction, ruling or other deed that moved a finished match. */
export const amendments = query({
  ...ofLeague,
  args: [league],
  options: { asOf },
  http: { route: 'GET /api/leagues/:name/amendments', id: 'listAmendments', wrap: 'amendments', limit: 'audits' },
  async run(asked, needs): Promise<LeagueAmendment[]> {
    return needs.leagues.entriesOf(await leagueWhen(asked, needs), await needs.hidden.read(), asked.asOf);
  },
});

/** The figures that one entry of the record changed at the time. */
export const changes = query({
  ...ofLeague,
  args: [league, ['amendment', amendment]],
  http: { route: 'GET /api/leagues/:name/changes', id: 'getLeagueChanges', wrap: 'changes', limit: 'audits' },
  run: async ({ name, amendment }, { leagues, hidden }): Promise<LeagueChange[]> =>
    leagues.changesBy(name, amendment, await hidden.read()),
});

/** The league and week in which a game counts, if it does. Of leagues that share it from an earlier release, this gives one. */
export const leagueOf = query({
  ...ofLeague,
  args: [game],
  access: readerOfGame,
  http: { route: 'GET /api/games/:game/league', id: 'getLeagueOfGame', wrap: 'league' },
  needs: { leagues: LeagueReader, queries: GameQueries },
  async run({ game }, { leagues, queries }): Promise<{ readonly name: string; readonly week: number } | undefined> {
    await queries.require(game);
    const unreadable = new Map<string, ScorebookError>();
    for await (const { state } of leagues.heads(unreadable)) {
      const counted = weekWith(state, game);
      if (counted !== undefined) return { name: state.name, week: counted };
    }
    // Only for a game that names a damaged league is the answer in doubt.
    const named = unreadable.size > 0 ? (await queries.view(game)).league : null;
    const damage = named === null ? undefined : unreadable.get(leagueStream(named));
    if (damage) throw damage;
    return undefined;
  },
});
