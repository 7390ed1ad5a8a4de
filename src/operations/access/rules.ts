// Every decision on who may call an operation. Which of a game's commands a sender may send is part of that game's
// definition, because the audit checks it too. The rules for leagues and grants are in the files beside this one.
import type { AggregateState } from '../../commands/aggregate.js';
import { name as personsName } from '../../commands/fields.js';
import { playerOf } from '../../commands/judge.js';
import { commandType } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { Command } from '../../domain/decider.js';
import { seatOf, type Sender } from '../../domain/history.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { unknownGame } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import type { Call, Identity, Needs, Resolved, Role } from '../../runtime/job.js';
import type { AccessRule, Credentials } from '../../runtime/operation.js';
import { CommandService } from '../games/command-service.js';
import { GameQueries } from '../games/game-queries.js';
import { hiddenGame, HiddenGames } from '../hiding/hidden-games.js';
import { LeagueReader } from '../leagues/reader.js';
import { SeriesChain } from '../series/chain.js';
import { SeriesService } from '../series/service.js';
import { isOfLeague } from './grant.js';
import { Holders, type About, type Holder } from './holders.js';
import { bowlersNamedBy, requireOwnBowlers } from './lane-limits.js';

export type InGame = { readonly game: string };
export type InLeague = { readonly name: string };

const guest: Identity = { role: 'guest', sender: 'guest' };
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

// Reading. Unless the server is private it takes no token, and passes over any that comes.

const readers = 'Anyone, or on a private server';
const closedDoor = "This server is private. Reading needs a member's link, an official's, or that of the game.";
const inSeries = { holders: Holders, games: GameQueries, chain: SeriesChain, hidden: HiddenGames };

export const reader = rule(
  `${readers} a member or an official`,
  { holders: Holders },
  async (_: unknown, credentials, { holders }) =>
    credentials.mode === 'private'
      ? pick(await holders.of(credentials, { anyLeague: true }), isInsider, credentials, closedDoor)
      : guest,
);

export const lister = rule(
  `${reader.who}. With \`hidden\`, the operator`,
  { holders: Holders },
  ({ hidden }: { readonly hidden?: boolean | undefined }, credentials, needs) =>
    hidden ? asOperator(needs.holders, credentials) : reader.admit(undefined, credentials, needs as never),
);

export const readerOfLeague = rule(
  `${readers} a member, an official or one of its lanes`,
  { holders: Holders },
  async ({ name, week, team }: InLeague & Partial<Pick<About, 'week' | 'team'>>, credentials, { holders }) => {
    if (credentials.mode !== 'private') return guest;
    const found = await holders.of(credentials, { league: name, week, team, anyLeague: true });
    return pick(found, holder => isInsider(holder) || isOfLeague(holder.scope, name), credentials, closedDoor);
  },
);

export const readerOfGame = rule(
  `${readers} a member, an official or whoever has a link of its series`,
  inSeries,
  async ({ game, series }: InGame & { readonly series?: boolean | undefined }, credentials, needs) => {
    const identity = await asReaderOf(game, credentials, needs);
    const { games: hidden } = await needs.hidden.read();
    const read = series && hidden.size > 0 ? await needs.chain.around(game) : [game];
    await refuseHidden(
      read.find(each => hidden.has(each)),
      credentials,
      needs,
    );
    return identity;
  },
);

export const readerOfSeries = rule(readerOfGame.who, inSeries, ({ game }: InGame, credentials, needs) =>
  readerOfGame.admit({ game, series: true }, credentials, needs as never),
);

/** The holder of a game's link knows its whole id. */
export const finder = rule(
  readerOfGame.who,
  inSeries,
  async ({ start }: { readonly start: string }, credentials, needs) => {
    const identity = await asReaderOf(start, credentials, needs);
    const { games: hidden } = await needs.hidden.read();
    // This rejects unless some other game begins so, and that is then the one that is found.
    if (hidden.size > 0 && !(await isOperator(needs.holders, credentials)))
      await needs.games.find(start, each => !hidden.has(each));
    return identity;
  },
);

/**
 * The games that a call must not reach on its way, as through a league's past or a receipt. Its own game is not among
 * them, because its rule has seen to that.
 */
export async function withheldFrom({ role }: Call, hidden: HiddenGames, own?: string): Promise<ReadonlySet<string>> {
  return new Set(role === 'local' ? [] : [...(await hidden.read()).games.keys()].filter(game => game !== own));
}

// Playing.

/** In the open, any other token is passed over, so that a repeated create finds the first whatever comes with it. */
export const starter = rule(
  'Anyone on an open server, and otherwise a member or an official',
  { holders: Holders },
  async (_: unknown, credentials, { holders }) => {
    const finding = holders.of(credentials, { anyLeague: true });
    if (credentials.mode === 'open') return (await finding.catch(unlessEnded)).find(isInsider) ?? guest;
    const advice = "On this server, starting a game needs a member's link or an official's.";
    return pick(await finding, isInsider, credentials, advice);
  },
);

export const operatorUnlessEmpty = rule(
  'The operator, or anyone while the store of an open server is empty',
  { holders: Holders, games: GameQueries },
  async (_: unknown, credentials, { holders, games }) =>
    credentials.mode === 'open' && !(await games.hasGames()) ? guest : asOperator(holders, credentials),
);

/** A socket's rule. A wrong token is refused, so that its holder learns of it. */
export const visitor = rule('Whoever may read the game', inSeries, async ({ game }: InGame, credentials, needs) => {
  const found = await holdersAt(game, credentials, needs);
  return found.find(hasPart) ?? { ...(await asReaderOf(game, credentials, needs)), sender: 'guest' };
});

export const hostOrPlayer = rule(
  'The host, a player or the operator',
  inSeries,
  async ({ game }: InGame, credentials, needs) =>
    pick(await holdersAt(game, credentials, needs), hasPart, credentials, "This needs the host's token or a player's."),
);

export const host = rule('The host or the operator', inSeries, async ({ game }: InGame, credentials, needs) =>
  pick(await holdersAt(game, credentials, needs), isHost, credentials, "This needs the host's token."),
);

export const commandsRoles = rule(
  'Whoever the command is for',
  { ...inSeries, commands: CommandService, leagues: LeagueReader },
  async ({ game, command }: InGame & { readonly command: unknown }, credentials, needs) => {
    const { commands, leagues } = needs;
    const isInvited = async (): Promise<boolean> =>
      credentials.token !== undefined && namesInvited(await commands.load(game), command);
    if (isForGuests(await commands.rulebookOf(game), command) && !(await isInvited())) {
      // Such a command is a guest's whatever token comes with it, so that a repeat finds the first and its token.
      await asReaderOf(game, credentials, needs);
      await refuseIfHidden(game, credentials, needs);
      return { ...guest, actor: credentials.user?.actor };
    }
    const holder = (await holdersAt(game, credentials, needs)).find(hasPart);
    if (!holder) return { ...(await asReaderOf(game, credentials, needs)), ...guest };
    await requireOwnBowlers(leagues, holder, bowlersNamedBy(command));
    return holder;
  },
);

/** A part is carried forwards through a series, and never back. */
export const holderInSeries = rule(
  'Whoever has a grant, or a token of the game or of an earlier one of its series',
  { holders: Holders, commands: CommandService, chain: SeriesChain, series: SeriesService },
  async ({ game }: Partial<InGame>, credentials, { holders, commands, chain, series }) => {
    async function holderIn(each: string): Promise<Holder | undefined> {
      const holder = (await holders.of(credentials, { game: each })).find(hasPart);
      const before = holder ? undefined : await chain.before(each);
      const earlier = before === undefined ? undefined : await holderIn(before);
      if (before === undefined || !earlier) return holder;
      return { ...earlier, sender: (await series.carry({ game: before, sender: earlier.sender }, each)).sender };
    }
    const aggregate = game === undefined ? undefined : await commands.load(game);
    const holder = await (aggregate
      ? holderIn(aggregate.game)
      : holders.of(credentials, { anyLeague: true }).then(([first]) => first));
    if (!holder) throw refusal(credentials, [], 'There is no token to check.');
    if (aggregate) playerAt(aggregate, holder.sender);
    return holder;
  },
);

export function isForGuests({ roles }: Rulebook, command: unknown): boolean {
  const type = commandType(command);
  return Object.hasOwn(roles, type) && roles[type]?.includes('guest') === true;
}

/** Whose seat a sender has, or null for an official or a guest. It refuses a seat that was given up. */
export function playerAt(aggregate: AggregateState, sender: Sender): string | null {
  const player = playerOf(aggregate, sender) ?? null;
  if (player !== null || seatOf(sender) === undefined) return player;
  throw new ScorebookError('access.forbidden', 'This token is for a seat that was given up.');
}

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

function refusal({ token }: Credentials, found: readonly Holder[], advice: string): ScorebookError {
  if (found.length > 0) return new ScorebookError('access.forbidden', advice);
  if (token === undefined) return new ScorebookError('access.token-needed', advice);
  const message = 'This link was not given out for that by this server, or has been replaced. Ask for it again.';
  return new ScorebookError('access.invalid-token', message);
}

async function asOperator(holders: Holders, credentials: Credentials): Promise<Identity> {
  const holder = (await holders.of(credentials, {})).find(({ role }) => role === 'operator');
  if (holder) return holder;
  const code = credentials.token === undefined && !credentials.user ? 'access.token-needed' : 'access.forbidden';
  throw new ScorebookError(code, `This needs the operator's token, which "scorebook serve" prints when it starts.`);
}

async function asReaderOf(game: string, credentials: Credentials, needs: Resolved<typeof inSeries>): Promise<Identity> {
  if (credentials.mode !== 'private') return guest;
  const { holders, games, chain } = needs;
  const found = await holders.of(credentials, { game, anyLeague: true });
  for (const holder of found) {
    if (holder.role !== 'lane') return holder;
    const view = await games.view(game).catch(() => undefined);
    if (isOfLeague(holder.scope, view?.league ?? '')) return holder;
  }
  const mayBeOfSeries = credentials.token !== undefined && found.length === 0 && categoryOf(game) === 'game';
  for (const each of mayBeOfSeries ? await chain.around(game) : []) {
    const [holder] = await holders.of(credentials, { game: each });
    if (holder) return holder;
  }
  throw refusal(credentials, found, closedDoor);
}

/** Rejects a token that proves nothing here. */
async function holdersAt(game: string, credentials: Credentials, needs: Resolved<typeof inSeries>): Promise<Holder[]> {
  if (categoryOf(game) !== 'game') throw unknownGame(game);
  const found = await needs.holders.of(credentials, { game });
  if (found.length > 0 || credentials.token === undefined) {
    await refuseIfHidden(game, credentials, needs);
    return found;
  }
  // That there is no such game is the more useful thing to hear.
  if (credentials.mode !== 'private') await needs.games.require(game);
  throw refusal(credentials, found, '');
}

/** For the path of play, which goes by what was hidden a moment ago. */
async function refuseIfHidden(game: string, credentials: Credentials, needs: Resolved<typeof inSeries>): Promise<void> {
  if ((await needs.hidden.recent()).games.has(game)) await refuseHidden(game, credentials, needs);
}

/** A hidden game is the operator's alone. Its own host can neither read it nor play on. */
async function refuseHidden(
  game: string | undefined,
  credentials: Credentials,
  { holders }: Resolved<typeof inSeries>,
): Promise<void> {
  if (game !== undefined && !(await isOperator(holders, credentials))) throw hiddenGame(game);
}

async function isOperator(holders: Holders, credentials: Credentials): Promise<boolean> {
  return (await holders.of(credentials, {}).catch(unlessEnded)).some(({ role }) => role === 'operator');
}

function isInsider({ role }: Holder): boolean {
  return insiders.includes(role);
}

function isHost({ role }: Holder): boolean {
  return role === 'host' || role === 'operator';
}

function hasPart(holder: Holder): boolean {
  return isHost(holder) || holder.role === 'player';
}

/** Whether a command, not yet parsed, is in the name of an invited player. */
function namesInvited({ rulebook: { seats }, state }: AggregateState, command: unknown): boolean {
  const player = personsName.safeParse(seats?.actor(command as Command)).data;
  return seats?.invited(state).some(invited => invited === player) ?? false;
}

function unlessEnded(error: unknown): Holder[] {
  if (hasCode(error, 'access.invalid-token')) return [];
  throw error;
}
