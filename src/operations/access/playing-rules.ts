// Who may start a game and play in one. Which of a game's commands a sender may send is part of that game's definition,
// because the audit checks it too.
import type { AggregateState } from '../../commands/aggregate.js';
import { name as personsName } from '../../commands/fields.js';
import { playerOf } from '../../commands/judge.js';
import { commandType } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { Command } from '../../domain/decider.js';
import { seatOf, type Sender } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { unknownGame } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import type { Resolved } from '../../runtime/job.js';
import type { Credentials } from '../../runtime/operation.js';
import { CommandService } from '../../services/games/command-service.js';
import { GameQueries } from '../../services/games/game-queries.js';
import { LeagueReader } from '../../services/leagues/reader.js';
import { SeriesChain } from '../../services/series/chain.js';
import { SeriesService } from '../../services/series/service.js';
import { isOfLeague } from '../../services/access/grant.js';
import { Holders, type About, type Holder } from './holders.js';
import { isOfLane, requireOwnMatch, type WithCommand } from './lane-limits.js';
import { asReaderOf, inSeries, reader, refuseHidden } from './reading-rules.js';
import { asOperator, guest, isInsider, pick, refusal, rule, unlessEnded, type InGame } from './rules.js';

/** In the open, any other token is passed over, so that a repeated create finds the first whatever comes with it. */
export const starter = rule(
  'Anyone on an open server, and otherwise a member or an official',
  { holders: Holders },
  async (input: unknown, credentials, { holders }) => {
    const finding = holders.of(credentials, { anyLeague: true });
    const advice = "On this server, starting a game needs a member's link or an official's.";
    const holder =
      credentials.mode === 'open'
        ? (await finding.catch(unlessEnded)).find(isInsider)
        : pick(await finding, isInsider, credentials, advice);
    if (!holder) return guest;
    // A secretary is no official of another league, and starts a game for that as a member does.
    const { league } = Object((Object(input) as { command?: unknown }).command) as { league?: unknown };
    const isForAnother = holder.role === 'secretary' && typeof league === 'string' && !isOfLeague(holder.scope, league);
    return isForAnother ? { ...holder, sender: 'guest' as const } : holder;
  },
);

/** For a step on the way to an import. An official is told apart, so that they have the limits of those who write. */
export const importer = rule(reader.who, { holders: Holders }, async (_: unknown, credentials, needs) => {
  const found = await needs.holders.of(credentials, { anyLeague: true }).catch(unlessEnded);
  const official = found.find(({ role }) => role === 'operator' || role === 'secretary');
  return official ?? { ...(await reader.admit(undefined, credentials, needs as never)), ...guest };
});

export const operatorUnlessEmpty = rule(
  'The operator, or anyone while the store of an open server is empty',
  { holders: Holders, games: GameQueries },
  async (_: unknown, credentials, { holders, games }) =>
    credentials.mode === 'open' && !(await games.hasGames()) ? guest : asOperator(holders, credentials),
);

/** A socket's rule. A wrong token is refused, so that its holder learns of it. */
export const visitor = rule('Whoever may read the game', inSeries, async ({ game }: InGame, credentials, needs) => {
  const found = await holdersAt(game, credentials, needs, { anyLeague: true });
  return found.find(hasPart) ?? { ...(await asReaderOf(game, credentials, needs)), sender: 'guest' };
});

export const hostOrPlayer = rule(
  'The host, a player or the operator',
  inSeries,
  async ({ game }: InGame, credentials, needs) => {
    const found = await holdersAt(game, credentials, needs);
    const holder = pick(found, hasPart, credentials, "This needs the host's token or a player's.");
    if (!isOfLane(holder)) return holder;
    throw new ScorebookError('access.forbidden', "Start the match's next game from the lane link's own page.");
  },
);

export const host = rule('The host or the operator', inSeries, async ({ game }: InGame, credentials, needs) =>
  pick(await holdersAt(game, credentials, needs), isHost, credentials, "This needs the host's token."),
);

export const commandsRoles = rule(
  'Whoever the command is for',
  { ...inSeries, commands: CommandService, leagues: LeagueReader },
  async ({ game, command, answers }: InGame & WithCommand, credentials, needs) => {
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
    await requireOwnMatch(leagues, holder, game, command, answers);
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

/** Rejects a token that proves nothing here. */
async function holdersAt(
  game: string,
  credentials: Credentials,
  needs: Resolved<typeof inSeries>,
  about: About = {},
): Promise<Holder[]> {
  if (categoryOf(game) !== 'game') throw unknownGame(game);
  const found = await needs.holders.of(credentials, { ...about, game });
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
