import { defer, filter, firstValueFrom, fromEvent, map, NEVER, takeUntil, timer, type Observable } from 'rxjs';
import type { Client, Seat } from '../client/index.js';
import { isTransient } from '../client/retry.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { GameId } from '../games/kinds.js';
import type { PlayerView, TetrisView } from '../projections/tetris/view.js';
import { nextSeat, type Seated } from './next-seat.js';
import { plan } from './planner.js';

/** A server takes no more from one player. */
const fastest = 200;

export interface BotOptions {
  readonly name: string;
  /** Inputs a second. */
  readonly speed?: number;
  /** Its invitation, if a seat is kept for its name. */
  readonly token?: string;
  /** Waits for every rematch, as it does anyway in a set with `firstTo`. */
  readonly stay?: boolean;
  /** Makes the bot leave the match. */
  readonly signal?: AbortSignal;
}

type Manner = Pick<BotOptions, 'name' | 'signal'> & { readonly speed: number };

/** Joins a match like any player, and resolves with the last view that it saw once it has no more to play. */
export async function playBot(
  client: Client,
  game: GameId<'tetris'>,
  { name, speed = 5, token: invitation, stay, signal }: BotOptions,
): Promise<TetrisView> {
  if (!(speed >= 0.1 && speed <= fastest)) {
    throw new ScorebookError('bot.speed', `A bot's speed is 0.1 to ${fastest} inputs a second, not ${speed}.`);
  }
  signal?.throwIfAborted();
  const { token } = await client.join(game, name, { token: invitation });
  let seated: Seated | undefined = { game, token };
  for (;;) {
    const view = await playSeat(client, seated, { name, speed, signal });
    seated = (stay || view.firstTo !== null) && !signal?.aborted ? await nextSeat(client, seated, signal) : undefined;
    if (!seated) return view;
  }
}

/** Plays a seat that is taken already, to the end of its match. */
export async function playSeat(
  client: Client,
  { game, token }: Seated,
  { name, speed, signal }: Manner,
): Promise<TetrisView> {
  let seat: Seat<'tetris'> | undefined;
  try {
    seat = await client.play(game, token);
    const bot = new Bot(seat, 1000 / speed, signal);
    while (await bot.nextStone()) await bot.place();
    if (!signal?.aborted || bot.isDone()) return seat.view;
    await client.send(game, { type: 'LeaveMatch', player: name }, { token });
  } catch (error) {
    passIfOvertaken(error);
  } finally {
    seat?.close();
  }
  return client.view(game);
}

class Bot {
  #nextInputAt = 0;

  constructor(
    private readonly seat: Seat<'tetris'>,
    private readonly msPerInput: number,
    private readonly signal?: AbortSignal,
  ) {}

  isDone(): boolean {
    const { status } = this.seat.view;
    return status === 'over' || status === 'abandoned' || this.#player()?.out !== null;
  }

  /** Waits through the lobby, the countdown and any pause. Tells whether there is a stone to play. */
  async nextStone(): Promise<boolean> {
    const ready = await this.#wait(this.seat.views.pipe(filter(() => this.isDone() || this.#stone() !== undefined)));
    return ready && !this.isDone();
  }

  /** Sends a stone's inputs at the bot's pace, without waiting for each answer, so that latency costs it little. */
  async place(): Promise<void> {
    const answers: Promise<unknown>[] = [];
    for (const input of plan(this.seat.view, this.seat.player ?? '')) {
      if (!(await this.#pace()) || this.#stone() !== input.stone) break;
      const answer = this.seat.send({ ...input, time: this.seat.time() }).catch((error: unknown) => {
        // An input that an outage took needs no repeating: the bot plans again from wherever the stone then is.
        if (!isTransient(error)) passIfOvertaken(error);
      });
      // A failure is thrown below. Until then it must not count as unhandled.
      answer.catch(() => undefined);
      answers.push(answer);
    }
    await this.#wait(defer(() => Promise.all(answers)));
  }

  #pace(): Promise<boolean> {
    const now = performance.now();
    // Timers fire late, so a little is made up afterwards; a long wait earns no burst.
    const at = Math.max(this.#nextInputAt, now - this.msPerInput);
    this.#nextInputAt = at + this.msPerInput;
    return this.#wait(timer(Math.max(0, at - now)));
  }

  /** False if the bot was told to stop first, or the source ended with nothing. */
  async #wait(source: Observable<unknown>): Promise<boolean> {
    if (this.signal?.aborted) return false;
    const stopped = this.signal ? fromEvent(this.signal, 'abort') : NEVER;
    return firstValueFrom(
      source.pipe(
        map(() => true),
        takeUntil(stopped),
      ),
      { defaultValue: false },
    );
  }

  #player(): PlayerView | undefined {
    return this.seat.view.players.find(player => player.name === this.seat.player);
  }

  #stone(): number | undefined {
    return this.seat.view.status === 'playing' ? this.#player()?.falling?.number : undefined;
  }
}

/** A pause, the end or the bot's removal may overtake what it has sent. The next view shows that. */
function passIfOvertaken(error: unknown): void {
  const code = error instanceof ScorebookError ? error.code : '';
  if (!code.startsWith('tetris.') && code !== 'access.forbidden') throw error;
}
