import { playedTime, type AggregateState } from '../commands/aggregate.js';
import { playerOf } from '../commands/judge.js';
import { hasEnded, type Sender } from '../domain/history.js';
import type { ConnectionCommand } from '../domain/tetris/commands.js';
import { isWaitOver } from '../domain/tetris/connections.js';
import { isUnderWay, playerNamed, type Match, type Player } from '../domain/tetris/match.js';
import type { CommandService } from '../services/games/command-service.js';

export const lookMs = 250;
/** Counted in looks and not in time, so that a stall of this thread is not laid to the players. */
const silentLooks = 4;
/** After so many losses, a return is recorded only once it has lasted. All flapping until then is one absence. */
const flapping = { losses: 5, steadyMs: 10_000 };
/** A wait that is overdue by more than this had no server behind it. */
const unwatchedMs = 2000;
/** A player who takes a seat in the lobby and goes away is reported once play begins, if that is within this time. */
const rememberedMs = 10 * 60_000;

/** What the watch needs of a player's socket. */
export interface Line {
  /** Asks for a sign of life, which every WebSocket client gives by itself. */
  probe(): void;
  /** Whether anything has come since this was last asked. */
  wasHeard(): boolean;
  /** The highest input that was stored when it opened, or that has come over it since. */
  lastInput(): number;
}

/** A player who is connected to this server, or was until a moment ago. */
interface Seat {
  readonly lines: Set<Line>;
  lastInput: number;
  heardAt: number;
  quietLooks: number;
  /** Since when it has been heard without a break. */
  steadySince: number | undefined;
}

interface Watched {
  readonly seats: Map<Sender, Seat>;
  isReporting: boolean;
}

export function matchOf(aggregate: AggregateState | undefined): Match | undefined {
  return aggregate?.rulebook.kind === 'tetris' ? (aggregate.state as Match) : undefined;
}

/**
 * Tells each match when a player's connection is lost and when it is back, and ends the waits that follow. Servers
 * share only the store, so each reports the loss of its own players alone, and the return of any whom it hears.
 */
export class ConnectionWatch {
  readonly #watched = new Map<string, Watched>();
  readonly #startedAt: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly commands: Pick<CommandService, 'lastSeen' | 'load' | 'send' | 'now'>,
    private readonly stopped: AbortSignal,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#startedAt = commands.now();
    stopped.addEventListener('abort', () => this.#stop());
  }

  /** Watches a player's socket until the returned function is called. Call it before the match's clock is started. */
  add(aggregate: AggregateState, sender: Sender, line: Line): (() => void) | undefined {
    const { game } = aggregate;
    const match = matchOf(aggregate);
    if (!match || hasEnded(match.status) || this.stopped.aborted) return undefined;
    const now = this.#now();
    let watched = this.#watched.get(game);
    if (!watched) {
      watched = { seats: new Map(), isReporting: false };
      this.#watched.set(game, watched);
      if (this.#hadNoServer(aggregate, match, now)) {
        this.#report(game, watched, [{ type: 'ReportRestart', now, silentMs: Math.max(0, now - aggregate.at) }]);
      }
    }
    const seat = watched.seats.get(sender) ?? newSeat(now);
    watched.seats.set(sender, seat);
    seat.lines.add(line);
    seat.quietLooks = 0;
    this.#timer ??= setInterval(() => this.#watched.forEach((each, id) => this.#look(id, each)), lookMs);

    return () => {
      seat.lines.delete(line);
      seat.lastInput = Math.max(seat.lastInput, line.lastInput());
      if (seat.lines.size > 0) return;
      seat.steadySince = undefined;
      if (seat.quietLooks < silentLooks) seat.heardAt = this.#now();
      this.#reportOn(game, watched);
    };
  }

  #hadNoServer(aggregate: AggregateState, match: Match, now: number): boolean {
    if (!match.settings.pauseOnDisconnect || !isUnderWay(match)) return false;
    if (match.wait) return aggregate.at < this.#startedAt || now > match.wait.until + unwatchedMs;
    const clockStood = playedTime(aggregate, now) < aggregate.time + now - aggregate.at;
    return match.status === 'playing' && (aggregate.at < this.#startedAt || clockStood);
  }

  #look(game: string, watched: Watched): void {
    const match = matchOf(this.commands.lastSeen(game));
    // The cache may have let go of a quiet match.
    if (!match) return void this.commands.load(game).catch(() => undefined);
    const seats = [...watched.seats.values()];
    if (isUnderWay(match)) {
      for (const seat of seats) listenTo(seat, this.#now());
      this.#reportOn(game, watched);
    }
    const isKept = ({ lines, heardAt }: Seat): boolean => lines.size > 0 || this.#now() - heardAt < rememberedMs;
    const isDeserted = !seats.some(isKept) && !match.wait && !watched.isReporting;
    if (hasEnded(match.status) || isDeserted) this.#watched.delete(game);
    if (this.#watched.size === 0) this.#rest();
  }

  #reportOn(game: string, watched: Watched): void {
    const aggregate = this.commands.lastSeen(game);
    const match = matchOf(aggregate);
    if (!aggregate || !match || !isUnderWay(match) || watched.isReporting || this.stopped.aborted) return;
    const now = this.#now();
    const reports: ConnectionCommand[] = [];
    for (const [sender, seat] of watched.seats) {
      const player = playerNamed(match, playerOf(aggregate, sender) ?? '');
      const lastInput = Math.max(seat.lastInput, ...[...seat.lines].map(line => line.lastInput()));
      const playsElsewhere = (aggregate.inputs[sender] ?? 0) > lastInput;
      const report = player && !player.out ? reportOf(player, seat, playsElsewhere, now) : undefined;
      if (report) reports.push(report);
      // Once the loss is on record, the player may return to any server.
      else if (seat.lines.size === 0) watched.seats.delete(sender);
    }
    if (isWaitOver(match, now)) reports.push({ type: 'EndWait', now });
    if (reports.length > 0) this.#report(game, watched, reports);
  }

  /** A report that fails is made again at the next look. */
  #report(game: string, watched: Watched, reports: readonly ConnectionCommand[]): void {
    watched.isReporting = true;
    void this.commands
      .send(game, reports, { sender: 'clock' })
      .catch(this.onError)
      .finally(() => (watched.isReporting = false));
  }

  /** The matches that wait for their players are paused, in case another server goes on with them. */
  #stop(): void {
    const now = this.#now();
    for (const [game, watched] of this.#watched) {
      const aggregate = this.commands.lastSeen(game);
      if (!aggregate || !matchOf(aggregate)?.settings.pauseOnDisconnect) continue;
      const players = [...watched.seats.keys()].flatMap(sender => playerOf(aggregate, sender) ?? []);
      const report = { type: 'ReportDisconnect', cause: 'server', now, silentMs: 0 } as const;
      const reports = players.map(player => ({ ...report, player }));
      if (reports.length > 0) this.#report(game, watched, reports);
    }
    this.#watched.clear();
    this.#rest();
  }

  #rest(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #now(): number {
    return Math.floor(this.commands.now());
  }
}

function newSeat(now: number): Seat {
  return { lines: new Set(), lastInput: 0, heardAt: now, quietLooks: 0, steadySince: undefined };
}

/** A player with two tabs is there while either is heard. */
function listenTo(seat: Seat, now: number): void {
  let heard = false;
  for (const line of seat.lines) {
    heard = line.wasHeard() || heard;
    line.probe();
  }
  seat.quietLooks = heard ? 0 : seat.quietLooks + 1;
  if (heard) {
    seat.heardAt = now;
    seat.steadySince ??= now;
  } else if (seat.quietLooks >= silentLooks) seat.steadySince = undefined;
}

function reportOf(player: Player, seat: Seat, playsElsewhere: boolean, now: number): ConnectionCommand | undefined {
  const { name, connection } = player;
  if (connection.lostAt === null) {
    const isSilent = seat.quietLooks >= silentLooks;
    if (playsElsewhere || (seat.lines.size > 0 && !isSilent)) return undefined;
    const cause = seat.lines.size > 0 ? 'stalled' : 'dropped';
    return { type: 'ReportDisconnect', player: name, cause, now, silentMs: Math.max(0, now - seat.heardAt) };
  }
  if (seat.steadySince === undefined || seat.quietLooks > 0) return undefined;
  const steadyMs = Math.max(0, now - Math.max(seat.steadySince, connection.lostAt));
  if (connection.losses > flapping.losses && steadyMs < flapping.steadyMs) return undefined;
  return { type: 'ReportReconnect', player: name, now, steadyMs };
}
