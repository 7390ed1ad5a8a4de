import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { recapSchema, type Recap } from '../../operations/leagues/recap.js';
import type { Acting } from '../../operations/leagues/service.js';
import { name, whole } from '../../commands/fields.js';
import { secretarySchemas, startLeague, week } from '../../commands/league.js';
import type { BowlingCommand } from '../../domain/bowling/commands.js';
import { mostBowlers } from '../../domain/bowling/settings.js';
import type { LeagueCommand, StartLeague } from '../../domain/league/commands.js';
import { limits as leagueLimits } from '../../domain/league/settings.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { categoryOf } from '../../history/streams.js';
import type { LeagueTable } from '../../projections/league/view.js';
import { gives, headerOf, named, params, takesFile, tokenOf, type Api } from '../api.js';
import type { Context } from '../context.js';
import { sizes } from '../limits.js';
import { sheetOptionsOf, sheetQuery } from '../sheet-query.js';
import { uploadOf } from '../workers.js';
import { lanesOf, officialOf } from './access.js';
import { RemoteLeagues } from './remote.js';
import { described, dryRunQuery, leagueParams } from './schemas.js';

const security = [{ token: [] }];
const headers = z.object({ 'Idempotency-Key': z.string().optional().describe('A repeat stores nothing more.') });
const writes = { params: leagueParams, querystring: dryRunQuery, headers, security, response: gives('LeagueOutcome') };

const taking = z.strictObject({
  games: z.array(z.string()).optional(),
  week: week.optional(),
  number: whole(1, leagueLimits.games).optional(),
});

const laneGame = z.strictObject({
  week,
  team: name,
  number: whole(1, leagueLimits.games),
  lines: z
    .array(z.strictObject({ bowler: name.nullable(), team: name, absent: z.boolean().optional() }))
    .max(mostBowlers)
    .optional(),
});

type Writing = FastifyRequest<{ Params: { name: string }; Querystring: z.infer<typeof dryRunQuery> }>;

export function leagueCommandRoutes(api: Api, context: Context): void {
  const { tokens, limits, workers } = context;
  const leagues = new RemoteLeagues(context);
  // Each write works the league's tables out afresh, to tell what it changed.
  const config = {
    admit: (request: FastifyRequest, reply: FastifyReply) => limits.audits.enter(request.ip, reply.raw),
  };
  const sendingOf = (request: Writing, also?: string): Acting => ({
    sender: officialOf(tokens, request.params.name, tokenOf(request), also),
    commandId: headerOf(request, 'idempotency-key'),
    dryRun: request.query.dryRun,
  });

  api.route({
    method: 'POST',
    url: '/api/leagues',
    schema: {
      operationId: 'startLeague',
      summary: "Starts a league, and gives its secretary's token. It needs the operator's.",
      headers,
      body: described<Omit<StartLeague, 'type'>>(startLeague.omit({ type: true })),
      security,
      response: gives('LeagueStarted', 201),
    },
    async handler(request, reply) {
      tokens.requireOperator(tokenOf(request), 'Starting a league');
      await leagues.act('start', request.body, { sender: 'operator', commandId: headerOf(request, 'idempotency-key') });
      const { name, stream } = JSON.parse(await leagues.table(request.body.name, { week: 0 })) as LeagueTable;
      reply.code(201).header('location', `/api/leagues/${encodeURIComponent(name)}`);
      return { name, stream, token: tokens.issue(stream, 'host') };
    },
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/commands',
    schema: {
      operationId: 'sendLeagueCommand',
      summary: 'Changes the teams, the schedule or the rules, or records a ruling.',
      body: described<LeagueCommand>(z.union(secretarySchemas)),
      ...writes,
    },
    config,
    handler: request => leagues.act('send', request.params.name, request.body, sendingOf(request)),
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/games/:game/commands',
    schema: {
      operationId: 'correctLeagueGame',
      summary: "Sends a command to one of the league's games. The token of that game's host will also do.",
      body: named<BowlingCommand>('AnyCommand'),
      ...writes,
      params: leagueParams.extend(params.shape),
    },
    config,
    handler(request) {
      const { name, game } = request.params;
      const acting = sendingOf(request, game);
      const isGamesHost = tokens.bearerOf(game, tokenOf(request) ?? '') === 'host';
      return leagues.act(isGamesHost ? 'correctInPlace' : 'correct', name, game, request.body, acting);
    },
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/recaps',
    schema: {
      operationId: 'enterRecap',
      summary: "Enters some teams' whole night as totals. To change what was entered takes by and reason.",
      body: described<Recap>(recapSchema),
      ...writes,
    },
    config,
    handler: request => leagues.act('recap', request.params.name, request.body, sendingOf(request)),
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/games',
    schema: {
      operationId: 'takeGames',
      summary: 'Makes stored games count: those given, or else all that name the league.',
      body: taking,
      ...writes,
    },
    config,
    handler: request => leagues.act('take', request.params.name, request.body, sendingOf(request)),
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/import',
    schema: {
      operationId: 'importIntoLeague',
      summary: 'Stores the score sheet that is the body, with its teams and pairings.',
      params: leagueParams,
      querystring: sheetQuery.extend({
        ...dryRunQuery.shape,
        update: z.boolean().optional().describe('Records changed rows as corrections.'),
      }),
      ...takesFile,
      security,
      response: gives('LeagueImport'),
    },
    bodyLimit: sizes.auditedFile,
    config: {
      admit(request, reply) {
        officialOf(tokens, leagueParams.parse(request.params).name, tokenOf(request));
        limits.uploads.enter(request.ip, reply.raw);
      },
    },
    async handler(request, reply) {
      const league = request.params.name;
      // An import that names no league which was started would store the games and no more.
      await leagues.ask('games', league);
      const options = { ...request.query, ...sheetOptionsOf(request.query), league };
      const sender = officialOf(tokens, league, tokenOf(request));
      return workers.answer(reply, 'importIntoLeague', uploadOf(request), options, sender);
    },
  });

  api.route({
    method: 'POST',
    url: '/api/leagues/:name/lanes',
    schema: {
      operationId: 'openLanes',
      summary: "Gives a match's game and its host's token, and starts it if need be. The match's token will also do.",
      params: leagueParams,
      body: laneGame,
      security,
      response: gives('LaneGameOpened'),
    },
    config,
    async handler(request) {
      const { params, body } = request;
      officialOf(tokens, params.name, tokenOf(request), lanesOf(params.name, body));
      limits.games.spend(request.ip);
      const game = await workers.table('openLanes', params.name, body);
      return { game, token: tokens.issue(game, 'host') };
    },
  });

  api.route({
    method: 'GET',
    url: '/api/leagues/:name/token',
    schema: {
      operationId: 'getLeagueToken',
      summary: "The secretary's token; with week and team, the token that scores that match; with game, its host's.",
      params: leagueParams,
      querystring: z.strictObject({ week: week.optional(), team: z.string().optional(), game: z.string().optional() }),
      security,
      response: gives('LeagueToken'),
    },
    async handler(request) {
      const [{ name }, { week, team, game }] = [request.params, request.query];
      if ((week === undefined) !== (team === undefined) || (game !== undefined && week !== undefined)) {
        throw new ScorebookError('query.invalid', 'Give both week and team, or game, or none of them.');
      }
      const lanes = week === undefined || team === undefined ? undefined : lanesOf(name, { week, team });
      officialOf(tokens, name, tokenOf(request), lanes);
      const counted = await leagues.ask('games', name);
      if (game !== undefined && !(categoryOf(game) === 'game' && counted.includes(game))) {
        throw new ScorebookError('access.forbidden', `Game ${game} does not count in ${name}.`);
      }
      return { token: tokens.issue(game ?? lanes ?? leagueStream(name), 'host') };
    },
  });
}
