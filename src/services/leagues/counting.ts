import type { Sending } from '../../commands/handler.js';
import { slicesOf } from '../../concurrency/slices.js';
import type { AnyLeagueCommand, Placement } from '../../domain/league/commands.js';
import { limits } from '../../domain/league/settings.js';
import { bowlerKey, findTeam, rulesIn, weekOf, weekWith, type LeagueState } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { tidyingUp } from '../../projections/league/deeds.js';
import type { GameRecord } from '../../projections/league/game-record.js';
import { yielding } from '../../runtime/yielding.js';
import type { UnitOfWork } from './unit-of-work.js';
import { isBye, scheduleFrom } from './pairing.js';
import { inWeeks, place, type Intake } from './placing.js';
import { beginWeek } from './scheduling.js';

/** Something that the secretary should know, told with the first game that it concerns. */
export interface Notice {
  readonly game: string;
  readonly message: string;
}

/** A league is held in memory, at about 2 kB a game. This is no rule of its history, so a larger one still opens. */
const mostGames = 100_000;

/** Makes games count, with the teams and pairings that they show. To do it again adds nothing. */
export async function countGames(
  unit: UnitOfWork,
  intakes: readonly Intake[],
  { sender, actor }: Sending,
): Promise<Notice[]> {
  let { head, games } = await unit.league();
  requireRoom(head.state, intakes);
  const send = (commands: readonly AnyLeagueCommand[]): Promise<unknown> =>
    unit.send(head.stream, commands, { category: 'league', sender, actor });
  const named = intakes
    .flatMap(({ record }) => record.lines)
    .flatMap(({ teamName, opponent }) => [teamName ?? [], opponent && !isBye(opponent) ? opponent : []].flat());
  const teams = [...new Set(named)].filter(team => findTeam(head.state, team) === undefined);
  if (teams.length > 0) {
    await send(teams.map(team => ({ type: 'EnterTeam', team })));
    ({ head, games } = await unit.league());
  }

  const incoming = new Map(intakes.map(({ record }) => [record.game, record]));
  const recordOf = (game: string): GameRecord | undefined => incoming.get(game) ?? games.get(game);
  const notices: Notice[] = [];
  for await (const [week, some] of yielding(inWeeks(head.state, intakes))) {
    const state = await beginWeek(unit, head.state, week, { sender, actor });
    requireSameGame(state, week, some);
    const standing = [...weekOf(state, week).games.values()].filter(({ game }) => !incoming.has(game));
    const abandoned = standing.filter(({ game }) => games.get(game)?.abandoned).map(({ game }) => game);
    const placements = place(state, week, some);
    const schedule = scheduleFrom(state, week, placements, recordOf);
    const restated = place(state, week, outdated(state, standing, placements, recordOf));
    await send([
      ...[...slicesOf(abandoned, limits.linesACommand)].map(
        batch => ({ type: 'ReleaseGames', games: batch, ...tidyingUp }) as const,
      ),
      schedule,
      ...inCommands([...restated, ...placements]).map(batch => ({ type: 'TakeGames', week, games: batch }) as const),
    ]);
    const matches = schedule.matches ?? weekOf(state, week).matches;
    notices.push(...noticesOn(state, week, placements, new Set(matches.flatMap(match => match.teams))));
  }
  return notices;
}

export function requireRoom(state: LeagueState, intakes: readonly Pick<Intake, 'record'>[]): void {
  const counted = [...state.weeks.values()].reduce((sum, { games }) => sum + games.size, 0);
  const added = intakes.filter(({ record }) => weekWith(state, record.game) === undefined).length;
  if (added === 0 || counted + added <= mostGames) return;
  const message = `A league holds at most ${mostGames} games, and ${state.name} would have ${counted + added}.`;
  throw new ScorebookError('league.full', `${message} Go on in its next season.`);
}

/** A no-tap score is far above an ordinary one, so it would spoil the averages of a league that does not bowl that way. */
function requireSameGame(state: LeagueState, week: number, intakes: readonly Intake[]): void {
  const { noTap } = rulesIn(state, week);
  for (const { game, details, lines } of intakes.map(({ record }) => record)) {
    if (details.noTap === null || details.noTap === noTap || weekWith(state, game) !== undefined) continue;
    const own = noTap === null ? 'does not bowl no-tap' : `bowls ${noTap}-pin no-tap`;
    const message = `A game of ${lines[0]?.name} (${game}) is ${details.noTap}-pin no-tap, and ${state.name} ${own} in week ${week}.`;
    throw new ScorebookError('league.unfit-game', `${message} If it does, amend its rules.`);
  }
}

/** Games that were taken with one of these bowlers, who has since been replaced or renamed in them. */
function outdated(
  state: LeagueState,
  standing: readonly Placement[],
  placements: readonly Placement[],
  recordOf: (game: string) => GameRecord | undefined,
): Intake[] {
  const bowlers = new Set(placements.flatMap(({ lines }) => lines.map(({ name }) => bowlerKey(state, name))));
  return standing.flatMap(({ game, number, lines }) => {
    const record = recordOf(game);
    const gone = lines.filter(({ name }) => record?.lines.every(line => line.name !== name));
    return record && !record.abandoned && gone.some(({ name }) => bowlers.has(bowlerKey(state, name)))
      ? [{ record, number }]
      : [];
  });
}

function inCommands(placements: readonly Placement[]): Placement[][] {
  const batches: Placement[][] = [];
  let room = 0;
  for (const placement of placements) {
    if (placement.lines.length > room) {
      batches.push([]);
      room = limits.linesACommand;
    }
    batches.at(-1)?.push(placement);
    room -= placement.lines.length;
  }
  return batches;
}

function noticesOn(state: LeagueState, week: number, placed: readonly Placement[], paired: Set<string>): Notice[] {
  const notices = new Map<string, Notice>();
  for (const { game, lines } of state.teams.length > 0 ? placed : []) {
    for (const { name, team } of lines.filter(line => line.team === null || !paired.has(line.team))) {
      const message =
        team === null
          ? `${name} bowls for no team in week ${week}, so those games count only in the average.`
          : `${team} has no match in week ${week}, so it wins no points until it is given one.`;
      if (!notices.has(message)) notices.set(message, { game, message });
    }
  }
  return [...notices.values()];
}

/** Where handicaps stand, records the average of each night that has none recorded yet. */
export async function postAverages(unit: UnitOfWork, { sender, actor }: Sending): Promise<void> {
  const league = await unit.league();
  const { stream, state } = league.head;
  if (!state.rules.handicapsStand) return;
  const weeks = new Map<number, { bowler: string; average: number }[]>();
  for (const { name, nights } of league.season.bowlers.values()) {
    for (const [index, { week, derived, posted, tonight }] of nights.entries()) {
      const mayMove =
        derived.from === 'tonight' && tonight.games < rulesIn(state, week).games && index === nights.length - 1;
      if (posted !== undefined || derived.average === null || mayMove) continue;
      if (!weeks.has(week)) weeks.set(week, []);
      weeks.get(week)?.push({ bowler: name, average: derived.average });
    }
  }
  for (const [week, all] of weeks) {
    const batches = [...slicesOf(all, limits.linesACommand)];
    await unit.send(
      stream,
      batches.map(averages => ({ type: 'PostAverages', week, averages })),
      { category: 'league', sender, actor },
    );
  }
}
