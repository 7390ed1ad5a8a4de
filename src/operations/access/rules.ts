// Every decision on who may call an operation. Which of a game's commands a sender may send is part of that game's
// definition, because the audit checks it too.
import type { AggregateState } from '../../commands/aggregate.js';
import { name as personsName } from '../../commands/fields.js';
import { playerOf } from '../../commands/judge.js';
import { commandType } from '../../commands/parse.js';
import type { Rulebook } from '../../commands/rulebook.js';
import type { Command } from '../../domain/decider.js';
import { seatOf, type Sender } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { unknownGame } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import type { Identity, Needs, Resolved, Role } from '../../runtime/job.js';
import type { AccessRule } from '../../runtime/operation.js';
import { CommandService } from '../games/command-service.js';
import { GameQueries } from '../games/game-queries.js';
import { SeriesChain } from '../series/chain.js';
import { SeriesService } from '../series/service.js';
import { KeyRing } from './keys.js';
import { lanesOf } from './tokens.js';

type InGame = { readonly game: string };
type InLeague = { readonly name: string };
export type Match = { readonly week?: number | undefined; readonly team?: string | undefined };

const guest: Identity = { role: 'guest', sender: 'guest' };

function rule<Input, Named extends Needs>(
  who: string,
  needs: Named,
  admit: (input: Input, token: string | undefined, needs: Resolved<Named>) => Promise<Identity>,
): AccessRule<Input> {
  return { who, needs, admit };
}

/** A token counts for nothing here, so that a repeated create finds the first whatever token comes with it. */
export const anyone = rule('Anyone', {}, async (_: unknown) => guest);

export const libraryOnly = rule('A program that has opened the store', {}, async (_: unknown) => {
  throw new ScorebookError('access.forbidden', 'No token gives this right. It belongs to whoever opens the store.');
});

export const operator = rule('The operator', { keys: KeyRing }, (_: unknown, token, { keys }) =>
  asOperator(keys, token),
);

export const operatorUnlessEmpty = rule(
  'The operator, or anyone while the store is empty',
  { keys: KeyRing, games: GameQueries },
  async (_: unknown, token, { keys, games }) => ((await games.hasGames()) ? asOperator(keys, token) : guest),
);

const inGame = { keys: KeyRing, games: GameQueries };

/** A socket's rule. A wrong token is refused, so that its holder learns of it. */
export const anyoneInGame = rule('Anyone', inGame, ({ game }: InGame, token, needs) => asBearer(needs, game, token));

export const hostOrPlayer = rule('The host, a player or the operator', inGame, async ({ game }: InGame, token, needs) =>
  asBearer(needs, game, required(token, "This needs the host's token or a player's.")),
);

export const host = rule('The host or the operator', inGame, async ({ game }: InGame, token, needs) => {
  const advice = "This needs the host's token.";
  const identity = await asBearer(needs, game, required(token, advice));
  if (identity.role === 'player') throw new ScorebookError('access.forbidden', advice);
  return identity;
});

export const commandsRoles = rule(
  'Whoever the command is for',
  { ...inGame, commands: CommandService },
  async ({ game, command }: InGame & { readonly command: unknown }, token, needs) => {
    const { commands } = needs;
    if (!isForGuests(await commands.rulebookOf(game), command)) return asBearer(needs, game, token);
    // Such a command is a guest's whatever token comes with it, so that a repeat finds the first and its token.
    const isInvited = token !== undefined && namesInvited(await commands.load(game), command);
    return isInvited ? asBearer(needs, game, token) : guest;
  },
);

/** A part is carried forwards through a series, and never back. */
export const holderInSeries = rule(
  'Whoever has a token of the game, or of an earlier one of its series',
  { keys: KeyRing, commands: CommandService, chain: SeriesChain, series: SeriesService },
  async ({ game }: { readonly game?: string | undefined }, given, { keys, commands, chain, series }) => {
    const [token, { tokens }] = [required(given, 'There is no token to check.'), await keys.get()];
    if (game === undefined) {
      if (tokens.bearerOf('', token) === 'operator') return identityOf('operator');
      throw new ScorebookError('access.invalid-token', "This is not the operator's token of this server.");
    }
    async function senderIn(each: string): Promise<Sender> {
      const bearer = tokens.bearerOf(each, token);
      if (bearer) return bearer;
      const before = await chain.before(each);
      if (before === undefined) throw notForThisGame();
      return (await series.carry({ game: before, sender: await senderIn(before) }, each)).sender;
    }
    const aggregate = await commands.load(game);
    const sender = await senderIn(game);
    playerAt(aggregate, sender);
    return identityOf(sender);
  },
);

export const secretary = rule(
  'The secretary or the operator',
  { keys: KeyRing },
  ({ name }: InLeague, token, { keys }) => asOfficial(keys, name, token),
);

export const secretaryOrHost = rule(
  "The secretary, the operator or the game's host",
  { keys: KeyRing },
  ({ name, game }: InLeague & InGame, token, { keys }) => asOfficial(keys, name, token, { role: 'host', of: game }),
);

/** The secretary, or the holder of the token for the match that the call is about. */
export function secretaryOrLane<Input extends InLeague>(matchOf: (input: Input) => Match): AccessRule<Input> {
  return rule(
    "The secretary, the operator or that match's lane",
    { keys: KeyRing },
    (input: Input, token, { keys }) => {
      const { week, team } = matchOf(input);
      const lanes = week === undefined || team === undefined ? undefined : lanesOf(input.name, { week, team });
      return asOfficial(keys, input.name, token, lanes === undefined ? undefined : { role: 'lane', of: lanes });
    },
  );
}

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

async function asOperator(keys: KeyRing, token: string | undefined): Promise<Identity> {
  const advice = `This needs the operator's token, which "scorebook serve" prints when it starts.`;
  if ((await keys.get()).tokens.bearerOf('', required(token, advice)) === 'operator') return identityOf('operator');
  throw new ScorebookError('access.forbidden', advice);
}

async function asBearer({ keys, games }: Resolved<typeof inGame>, game: string, token?: string): Promise<Identity> {
  // A secretary is the host of their league's stream, which is no game.
  if (categoryOf(game) !== 'game') throw unknownGame(game);
  if (token === undefined) return guest;
  const bearer = (await keys.get()).tokens.bearerOf(game, token);
  if (bearer) return identityOf(bearer);
  // That there is no such game is the more useful thing to hear.
  await games.require(game);
  throw notForThisGame();
}

/** The secretary is the host of the league's stream. */
async function asOfficial(
  keys: KeyRing,
  league: string,
  given: string | undefined,
  other?: { readonly role: Role; readonly of: string },
): Promise<Identity> {
  const token = required(given, `This needs the token of the secretary of ${league}.`);
  const { tokens } = await keys.get();
  const bearer = tokens.bearerOf(leagueStream(league), token);
  if (bearer === 'operator') return identityOf(bearer);
  if (bearer === 'host') return { role: 'secretary', sender: bearer };
  if (other && tokens.bearerOf(other.of, token) === 'host') return { role: other.role, sender: 'host' };
  const message = `This token was not given out for that in ${league}. Ask for the link again.`;
  throw new ScorebookError('access.invalid-token', message);
}

/** Whether a command, not yet parsed, is in the name of an invited player. */
function namesInvited({ rulebook: { seats }, state }: AggregateState, command: unknown): boolean {
  const player = personsName.safeParse(seats?.actor(command as Command)).data;
  return seats?.invited(state).some(invited => invited === player) ?? false;
}

function identityOf(sender: Sender): Identity {
  return { role: sender === 'operator' || sender === 'host' ? sender : 'player', sender };
}

function required(token: string | undefined, advice: string): string {
  if (token !== undefined) return token;
  throw new ScorebookError('access.token-needed', advice);
}

function notForThisGame(): ScorebookError {
  return new ScorebookError('access.invalid-token', 'This token was not given out for this game by this server.');
}
