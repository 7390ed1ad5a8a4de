import type { AggregateState } from '../../commands/aggregate.js';
import { hasEnded, seatOf, type Author, type Sender } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { hasSpareLobby, isDecided, type Series } from '../../projections/series/series.js';
import type { Call } from '../../runtime/job.js';
import type { CommandService } from '../games/command-service.js';
import type { GameQueries } from '../games/game-queries.js';
import type { SeriesChain } from './chain.js';
import type { SeriesReader } from './reader.js';

// First to 99 between two players takes 197.
const mostGames = 200;

/** Someone in a game, as the sender that they are there. */
export interface Part {
  readonly game: string;
  readonly sender: Sender;
}

/** Sends the command that seats a player. It may start a match, so a server counts it against its limits. */
type Submit = NonNullable<Call['send']>;

/** Series: opening the next game, and carrying people's parts into it. */
export class SeriesService {
  constructor(
    private readonly chain: SeriesChain,
    private readonly reader: SeriesReader,
    private readonly commands: CommandService,
    private readonly queries: GameQueries,
  ) {}

  /**
   * Opens the game that follows, and seats the player who asks, or if no player asks, all who were there for this
   * one. Each step is skipped where it is done already, so any number may ask at once, and asking again finishes what a
   * crash cut short.
   */
  async next(
    game: string,
    { sender, actor }: Author,
    submit: Submit = (next, join, sending) => this.commands.send(next, [join], sending),
  ): Promise<Part> {
    const aggregate = await this.commands.load(game);
    const opened = await this.chain.after(game);
    if (opened !== undefined) await this.#requireNeeded(opened);
    const next = opened ?? (await this.#open(aggregate, { sender, actor }));
    const part = await this.carry({ game, sender }, next);
    await this.#seat(part.game, game, { sender: part.sender, actor }, submit);
    return part;
  }

  /** A part in one game, as it is in the game that follows. A seat's number differs, and whoever is out of the set has none. */
  async carry({ game, sender }: Part, next: string): Promise<Part> {
    if (seatOf(sender) === undefined) return { game: next, sender };
    const player = await this.#entrantIn(game, sender);
    const after = await this.commands.load(next);
    // By the opener's list and not by who has the name now, which a stranger may have taken.
    const seat = `seat:${invitedTo(after).indexOf(player ?? '') + 1}` as const;
    if (player === undefined || (await this.#entrantIn(next, seat)) !== player) throw noSeat(player);
    return { game: next, sender: seat };
  }

  async #entrantIn(game: string, sender: Sender): Promise<string | undefined> {
    const seat = seatOf(sender);
    if (seat === undefined) return undefined;
    const view = await this.queries.view(game);
    return this.reader.rulesOf(view.kind).seating?.entrantIn(view, seat);
  }

  async #requireNeeded(next: string): Promise<void> {
    if ((await this.queries.view(next)).status !== 'waiting') return;
    const series = await this.reader.of(next);
    if (hasSpareLobby(series)) throw setIsOver(series);
  }

  async #open(aggregate: AggregateState, { sender, actor }: Author): Promise<string> {
    const { game, revision, hash } = aggregate;
    const view = await this.queries.view(game, revision);
    if (!hasEnded(view.status)) {
      throw new ScorebookError('series.unfinished', `Game ${game} is not over. Finish it or abandon it first.`);
    }
    requireRoom(await this.reader.of(game), game);
    const rules = this.reader.rulesOf(view.kind);
    const opener = await rules.opener(view, this.queries.history(game));
    const isPlayer = seatOf(sender) !== undefined;
    const player = await this.#entrantIn(game, sender);
    if (isPlayer && !rules.seating?.invited(opener).includes(player ?? '')) throw noSeat(player);

    // A seat's number would name someone else in the new game.
    const sending = { sender: isPlayer ? 'guest' : sender, actor, follows: { game, revision, hash } } as const;
    const { game: next } = await this.commands.create([opener], sending);
    if ((await this.chain.after(game)) === next) return next;
    const message = `Game ${next} should follow game ${game}, but is from another history. An audit of both says more.`;
    throw new ScorebookError('series.diverged', message);
  }

  async #seat(game: string, before: string, { sender, actor }: Author, submit: Submit): Promise<void> {
    const aggregate = await this.commands.load(game);
    const { seating } = this.reader.rulesOf(aggregate.rulebook.kind);
    const seat = seatOf(sender);
    const last = await this.queries.view(before);
    // An empty seat would count as an opponent, and could even win.
    const coming = invitedTo(aggregate).filter((player, index) =>
      seat === undefined ? !seating?.isGone(last, player) : index + 1 === seat,
    );
    for (const player of coming) {
      const due = async (): Promise<unknown> => seating?.join(await this.queries.view(game), player);
      const join = await due();
      if (!join) continue;
      await submit(game, join, { sender, actor }).catch(async (error: unknown) => {
        // Otherwise someone else has seated them meanwhile.
        if (await due()) throw error;
      });
    }
  }
}

function invitedTo({ rulebook, state }: AggregateState): readonly string[] {
  return rulebook.seats?.invited(state) ?? [];
}

function requireRoom(series: Series, game: string): void {
  // Someone else has opened the next game meanwhile, and it is theirs to have checked.
  if (series.games.at(-1) !== game) return;
  if (isDecided(series)) throw setIsOver(series);
  if (series.games.length >= mostGames) {
    throw new ScorebookError('series.too-long', `A series has at most ${mostGames} games. Start a new game.`);
  }
}

function setIsOver({ winners }: Series): ScorebookError {
  const message = `The set is over: ${winners.join(' and ')} won it. Host a new match for another.`;
  return new ScorebookError('series.over', message);
}

function noSeat(player: string | undefined): ScorebookError {
  const message = player ? `${player} has no seat in the next game.` : 'This token is for a seat that was given up.';
  return new ScorebookError('access.forbidden', message);
}
