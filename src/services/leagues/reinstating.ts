import type { Sending } from '../../commands/handler.js';
import type { ReinstateGame } from '../../domain/bowling/commands.js';
import type { Placement } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { bowlerKey, findTeam, weekOf, weekWith, type LeagueState } from '../../domain/league/state.js';
import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { readEvents } from '../../history/loader.js';
import { countGames, type Notice } from './counting.js';
import { readRecords } from './records.js';
import type { UnitOfWork } from './unit-of-work.js';

/** Undoes the void of a league's game. If the league has released the game since, it counts again where it last did. */
export async function reinstateGame(
  unit: UnitOfWork,
  game: string,
  command: ReinstateGame,
  sending: Sending,
): Promise<Notice[]> {
  const { head, games } = await unit.league();
  const { state } = head;
  const reinstate = (): Promise<unknown> =>
    unit.send(game, [command], { ...sending, sender: sending.sender === 'host' ? 'secretary' : sending.sender });
  if (weekWith(state, game) !== undefined) {
    await reinstate();
    return [];
  }

  const last = lastPlacement(await readEvents(unit, head.stream), game);
  const [record] = last ? await readRecords(unit, [game]) : [];
  if (!last || !record) throw new ScorebookError('league.unknown-game', `Game ${game} never counted in ${state.name}.`);
  const { week, placement } = last;
  const rival = [...weekOf(state, week).games.values()].find(
    other => !games.get(other.game)?.abandoned && takesPlaceOf(state, other, placement),
  );
  if (rival) {
    const message = `Game ${rival.game} counts in its place, as game ${rival.number} of week ${week}. Void that game first.`;
    throw new ScorebookError('league.replaced', message);
  }
  // It is back already if this was cut off before the league took it.
  if (record.abandoned) await reinstate();
  const { number, position } = placement;
  return countGames(unit, [{ record: { ...record, abandoned: false }, week, number, position }], sending);
}

function lastPlacement(events: readonly Recorded[], game: string): { week: number; placement: Placement } | undefined {
  let taken = game;
  for (const { type, data } of (events as readonly Recorded<LeagueEvent>[]).toReversed()) {
    if (type === 'GameCopied' && data.copy === taken) taken = data.game;
    if (type !== 'GamesTaken') continue;
    const placement = data.games.find(each => each.game === taken);
    if (placement) return { week: data.week, placement };
  }
  return undefined;
}

/** Team-mates may each have a game of their own, but a game with several lines holds the whole of its teams. */
function takesPlaceOf(state: LeagueState, other: Placement, voided: Placement): boolean {
  if (other.number !== voided.number) return false;
  const isOfTeams = other.lines.length > 1 || voided.lines.length > 1;
  return voided.lines.some(({ name, team, vacant }) =>
    other.lines.some(line => {
      const isSameTeam = line.team === (team && findTeam(state, team));
      const isSameBowler = !vacant && bowlerKey(state, line.name) === bowlerKey(state, name);
      const isSameSpot =
        team !== null && (isOfTeams || (voided.position !== undefined && other.position === voided.position));
      return isSameTeam && (isSameBowler || isSameSpot);
    }),
  );
}
