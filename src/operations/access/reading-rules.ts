// Who may read. Unless the server is private, reading takes no token and passes over any that comes.
import { ScorebookError } from '../../errors/scorebook-error.js';
import { categoryOf } from '../../history/streams.js';
import type { Call, Identity, Resolved } from '../../runtime/job.js';
import type { Credentials } from '../../runtime/operation.js';
import { GameQueries } from '../../services/games/game-queries.js';
import { hiddenGame, HiddenGames } from '../../services/hiding/hidden-games.js';
import { outOfReach, type Reach } from '../../services/members.js';
import { SeriesChain } from '../../services/series/chain.js';
import { isOfLeague } from '../../services/access/grant.js';
import { Holders, type About } from './holders.js';
import { asOperator, guest, isInsider, pick, refusal, rule, unlessEnded, type InGame, type InLeague } from './rules.js';

type InGameOrSeries = InGame & { readonly series?: boolean | undefined };

const readers = 'Anyone, or on a private server';
const closedDoor = "This server is private. Reading needs a member's link, an official's, or that of the game.";
export const inSeries = { holders: Holders, games: GameQueries, chain: SeriesChain, hidden: HiddenGames };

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
  async ({ game, series }: InGameOrSeries, credentials, needs) => {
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

/** For what also reads a game's members. The operator is told apart, who alone may reach hidden ones: see `reachOf`. */
export const readerOfMembers = rule(readerOfGame.who, inSeries, async (input: InGameOrSeries, credentials, needs) => {
  const identity = await readerOfGame.admit(input, credentials, needs as never);
  if ((await needs.hidden.read()).games.size === 0) return identity;
  return (await isOperator(needs.holders, credentials)) ? asOperator(needs.holders, credentials) : identity;
});

export const readerOfSeries = rule(readerOfGame.who, inSeries, ({ game }: InGame, credentials, needs) =>
  readerOfMembers.admit({ game, series: true }, credentials, needs as never),
);

/** Which other games a caller may read. Only a private server lets someone in by a game's link, which opens no other game. */
export async function reachOf({ role }: Call, hidden: HiddenGames): Promise<Reach> {
  if (role === 'local' || role === 'operator') return () => {};
  if (role === 'guest' || role === 'member' || role === 'secretary') return outOfReach((await hidden.read()).games);
  return () => {
    const message =
      "This server is private, and this link does not open other games. Use a member's link or an official's.";
    throw new ScorebookError('access.forbidden', message);
  };
}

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

export async function asReaderOf(
  game: string,
  credentials: Credentials,
  needs: Resolved<typeof inSeries>,
): Promise<Identity> {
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

/** A hidden game is the operator's alone. Its own host can neither read it nor play on. */
export async function refuseHidden(
  game: string | undefined,
  credentials: Credentials,
  { holders }: Resolved<typeof inSeries>,
): Promise<void> {
  if (game !== undefined && !(await isOperator(holders, credentials))) throw hiddenGame(game);
}

async function isOperator(holders: Holders, credentials: Credentials): Promise<boolean> {
  return (await holders.of(credentials, {}).catch(unlessEnded)).some(({ role }) => role === 'operator');
}
