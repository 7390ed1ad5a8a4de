import { z } from 'zod';
import { hashCommandId } from '../commands/command-ids.js';
import type { Accepted } from '../commands/handler.js';
import type { Recorded } from '../domain/history.js';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import type { BowlingView } from '../projections/bowling/view.js';
import type { GameChange } from '../projections/changes.js';
import type { PlainView } from '../projections/plain.js';
import { viewOf } from '../projections/project.js';
import type { TetrisView } from '../projections/tetris/view.js';
import { action, query } from '../runtime/operation.js';
import { Issuer } from '../services/access/issuer.js';
import { commandsRoles, isForGuests, starter } from './access/playing-rules.js';
import { finder, readerOfGame } from './access/reading-rules.js';
import type { Bearer } from '../services/access/tokens.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';
import { afterRevision, answers, asOf, commandId, game } from './inputs.js';
import { NightNames } from '../services/series/night-names.js';
import { CommandService } from '../services/games/command-service.js';
import { GameQueries } from '../services/games/game-queries.js';

/** A command that is durable. */
export interface Sent {
  readonly game: string;
  /** The game's revision after the command. */
  readonly revision: number;
  /** The host's after a create, and the player's after a join. */
  readonly token?: string | undefined;
  readonly events: readonly Recorded[];
}

export type View = BowlingView | TetrisView;

/** The description of a server that has games of a user's own adds this to `View`. */
export type OwnView = PlainView;

/** A command is checked by its own game's schema. */
const commandAs = (name: string): z.ZodUnknown => z.unknown().meta({ $ref: `#/components/schemas/${name}` });

/** Creates a game, and gives its host's token. */
export const create = action({
  args: [['command', commandAs('Opener')]],
  options: { commandId },
  access: starter,
  http: {
    route: 'POST /api/games',
    id: 'createGame',
    body: 'command',
    location: ({ game }: Sent) => `/api/games/${game}`,
    limit: 'games',
  },
  thread: 'main',
  needs: { commands: CommandService, issuer: Issuer },
  run: async ({ command, commandId }, { commands, issuer }, call): Promise<Sent> => {
    const { role, sender, actor } = call;
    // A repeat gives the host's token again, so the id must be as hard to guess as a guest's.
    if (role === 'secretary' && commandId !== undefined) hashCommandId({ sender: 'guest' }, commandId);
    const accepted = await commands.create([command], { sender, actor, commandId });
    return sent(accepted, await issuer.withCommand(accepted.game, 'host', call));
  },
});

/** Sends a command to a game, and answers once its events are durable. `JoinMatch` gives the player's token. */
export const send = action({
  args: [game, ['command', commandAs('AnyCommand')]],
  options: {
    commandId,
    expectedRevision: z
      .int()
      .min(0)
      .optional()
      .describe('Refuses the command with `game.stale` unless the game is at this revision.'),
    answers,
  },
  access: commandsRoles,
  http: { route: 'POST /api/games/:game/commands', id: 'sendCommand', body: 'command', limit: 'commands' },
  thread: 'main',
  needs: { commands: CommandService, issuer: Issuer, names: NightNames },
  async run({ game, command, commandId, expectedRevision, answers }, { commands, issuer, names }, call): Promise<Sent> {
    const { role, sender, actor } = call;
    const sending = { sender, actor, commandId, expectedRevision, answers };
    const storing = call.send ? call.send(game, command, sending) : commands.send(game, [command], sending);
    const accepted = await names.after(storing, game, command, { sender, actor });
    const { rulebook } = commands.lastSeen(game) ?? (await commands.load(game));
    const result = sent(accepted);
    // A host may seat an invited player, but does not become them.
    if (role === 'host' || role === 'operator' || !isForGuests(rulebook, command)) return result;
    const seat = result.events.map(event => rulebook.seats?.given(event)).find(given => given !== undefined);
    const bearer = seat === undefined ? role === 'player' && (sender as Bearer) : (`seat:${seat}` as const);
    return bearer ? { ...result, token: await issuer.withCommand(game, bearer, call) } : result;
  },
});

/** A game's view: now, at a revision, or as of a time. */
export const view = query({
  args: [game],
  options: { at: z.int().min(0).optional().describe('A revision.'), asOf },
  access: readerOfGame,
  http: {
    route: 'GET /api/games/:game',
    id: 'getView',
    live: { route: 'GET /api/games/:game/live', id: 'watchGame' },
  },
  thread: 'main',
  needs: { games: GameQueries },
  async run({ game, at, asOf }, { games }): Promise<View> {
    if (asOf === undefined) return (await games.view(game, at)) as View;
    if (at !== undefined) throw new ScorebookError('query.invalid', 'Give "at" or "asOf", not both.');
    return viewOf(await games.snapshotAsOf(game, asOf)) as View;
  },
});

/** What differs between two revisions of a game, each thing with its sentence. */
export const changes = query({
  args: [game],
  options: {
    from: z.int().min(0).default(0).describe('The earlier revision.'),
    to: z.int().min(0).optional().describe('The later revision. The last unless given.'),
  },
  access: readerOfGame,
  http: { route: 'GET /api/games/:game/changes', id: 'getChanges', wrap: 'changes' },
  thread: 'main',
  needs: { games: GameQueries },
  run: ({ game, from, to }, { games }): Promise<GameChange[]> => games.changes(game, from, to),
});

/** The next page of a game's events, each with its sentence. It is empty at the end. */
export const log = query({
  args: [game],
  options: { after: afterRevision },
  access: readerOfGame,
  http: { route: 'GET /api/games/:game/log', id: 'getLog', wrap: 'events' },
  thread: 'main',
  needs: { games: GameQueries },
  run: ({ game, after }, { games }): Promise<(Recorded & { readonly sentence: string })[]> => games.log(game, after),
});

/** The id of the one game whose id starts like this. */
export const find = query({
  args: [['start', z.string().describe("A game's id, or enough of its start.")]],
  access: finder,
  http: { route: 'GET /api/find', id: 'findGame', wrap: 'game' },
  thread: 'main',
  needs: { games: GameQueries, hidden: HiddenGames },
  async run({ start }, { games, hidden }): Promise<string> {
    const { games: passedOver } = await hidden.read();
    try {
      return await games.find(start, each => !passedOver.has(each));
    } catch (error) {
      // The access rule lets nobody but the operator come this far for a hidden game.
      if (hasCode(error, 'game.unknown') && passedOver.size > 0) return games.find(start);
      throw error;
    }
  },
});

function sent({ game, revision, lines }: Accepted, token?: string): Sent {
  const events = lines.map(line => JSON.parse(line) as Recorded);
  return token === undefined ? { game, revision, events } : { game, revision, token, events };
}
