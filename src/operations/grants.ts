import { z } from 'zod';
import { title } from '../commands/fields.js';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import { categoryOf } from '../history/streams.js';
import { action } from '../runtime/operation.js';
import { CommandService } from '../services/games/command-service.js';
import { commandId, game } from './inputs.js';
import { LeagueReader } from '../services/leagues/reader.js';
import { Scopes } from '../services/scopes.js';
import { builtIn, isOfLeague, publicPart, whyEnded, type Grant } from '../services/access/grant.js';
import { Grants } from '../services/access/grants.js';
import { Issuer, requestKey, type Granted } from '../services/access/issuer.js';
import { keeperOfGame, keeperOfGrants, keeperOfThatGrant, makerOfGrant } from './access/league-rules.js';
import { operator } from './access/rules.js';

const unitsMs = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const mostSeats = 64;

const league = z.string().optional().describe("A league's name.");

const wantedGrant = z.strictObject({
  role: z.enum(['operator', 'member', 'secretary']),
  label: title,
  league,
  expires: z
    .string()
    .regex(/^[1-9]\d{0,4}[smhd]$/, 'must be a number of days, hours, minutes or seconds, such as 30d or 12h')
    .optional(),
});

/**
 * Makes a grant, and gives its token. `role` is `operator`, `member`, or `secretary` with a `league`. `label` says who or
 * what has it. `expires` is a time such as `30d` or `12h`. It never expires later than its maker's own.
 */
export const create = action({
  args: [['grant', wantedGrant]],
  options: { commandId },
  access: makerOfGrant,
  http: { route: 'POST /api/grants', body: 'grant', limit: 'games' },
  thread: 'tables',
  needs: { grants: Grants, issuer: Issuer, leagues: LeagueReader },
  async run(
    { grant: { role, label, league, expires }, commandId },
    { grants, issuer, leagues },
    call,
  ): Promise<Granted> {
    if ((role === 'secretary') !== (league !== undefined)) {
      throw new ScorebookError('command.invalid', "A secretary's grant needs a league, and no other takes one.");
    }
    const name = league === undefined ? undefined : (await leagues.head(league)).state.name;
    const asked = expires && grants.now() + Number.parseInt(expires) * unitsMs[expires.at(-1) as keyof typeof unitsMs];
    const makers = (await grants.read()).grants.find(({ id }) => id === call.grant)?.expiresAt;
    const end = Math.min(asked || Infinity, makers ? Date.parse(makers) : Infinity);
    const expiresAt = end === Infinity ? null : new Date(end).toISOString();
    const request = commandId && requestKey(call, JSON.stringify([commandId, role, label, name]));
    const wanted = { role, label, league: name, expiresAt, request };
    const grant = await issuer.make(wanted, call, each => request !== undefined && each.request === request);
    return { ...grant, token: await issuer.tokenOf(grant) };
  },
});

/**
 * The grants that stand, without their tokens. A secretary gets their own league's. Those of a game's host and players are
 * listed only for that game.
 */
export const list = action({
  options: { league, game: game[1].optional() },
  access: keeperOfGrants,
  http: { route: 'GET /api/grants', wrap: 'grants' },
  thread: 'tables',
  needs: { grants: Grants, leagues: LeagueReader, commands: CommandService },
  async run({ league: asked, game }, { grants, leagues, commands }, call): Promise<Grant[]> {
    if (game !== undefined) return grantsOfGame(commands, game);
    const league = call.league ?? asked;
    const record = await grants.read();
    const names = league === undefined ? await leagues.names() : [(await leagues.head(league)).state.name];
    const all = [builtIn.operator(), ...names.map(name => builtIn.secretary(name)), ...record.grants];
    return all
      .filter(grant => !whyEnded(record, grant, grants.now()) && (league === undefined || isOfLeague(grant, league)))
      .map(publicPart);
  },
});

/** Ends a grant on every server within two seconds, with the lane links and games' tokens that were got with it. */
export const revoke = action({
  args: [['id', z.string().describe("A grant's id.")]],
  access: keeperOfThatGrant,
  http: { route: 'POST /api/grants/:id/revoke', wrap: 'grant' },
  thread: 'main',
  needs: { grants: Grants, leagues: LeagueReader, commands: CommandService },
  async run({ id }, { grants, leagues, commands }): Promise<Grant> {
    const stored = (await grants.read()).grants.find(grant => grant.id === id);
    const grant = stored ?? (await builtInWithId(id, leagues, commands));
    await grants.revoke(() => [id]);
    return publicPart(grant);
  },
});

/** Ends every grant, the caller's too. The key that signs receipts stays. */
export const revokeAll = action({
  access: operator,
  http: { route: 'POST /api/grants/revoke-all', wrap: 'done' },
  thread: 'main',
  needs: { grants: Grants },
  run: (_, { grants }): Promise<void> => grants.revokeAll(),
});

/** Ends the host's link of a game and of all its series, and gives a new token for the game. */
export const replace = action({
  args: [game],
  access: keeperOfGame,
  http: { route: 'POST /api/games/:game/replace-link', wrap: 'token', limit: 'games' },
  thread: 'main',
  needs: { grants: Grants, issuer: Issuer, scopes: Scopes },
  async run({ game }, { grants, issuer, scopes }, call): Promise<string> {
    const { parts } = await scopes.series(game);
    await grants.revoke(() => parts.map(part => builtIn.host(part.game).id));
    return issuer.inGame(game, 'host', call);
  },
});

async function grantsOfGame(commands: CommandService, game: string): Promise<Grant[]> {
  const { rulebook, state } = await commands.load(game);
  const players = Array.from({ length: mostSeats }, (_, index) => rulebook.seats?.holder(state, index + 1));
  const seats = players.flatMap((player, index) => (player ? [builtIn.player(game, index + 1, player)] : []));
  return [builtIn.host(game), ...seats];
}

async function builtInWithId(id: string, leagues: LeagueReader, commands: CommandService): Promise<Grant> {
  const findAll = async (): Promise<Grant[]> =>
    categoryOf(id) === 'league'
      ? [builtIn.secretary(await leagues.nameOf(id))]
      : grantsOfGame(commands, id.replace(/-seat-\d+$/, ''));
  const unlessUnknown = (error: unknown): Grant[] => {
    if (hasCode(error, 'game.unknown')) return [];
    throw error;
  };
  const grant = [builtIn.operator(), ...(await findAll().catch(unlessUnknown))].find(each => each.id === id);
  if (grant) return grant;
  throw new ScorebookError(
    'grant.unknown',
    `There is no grant ${JSON.stringify(id)}. "scorebook access list" shows them.`,
  );
}
