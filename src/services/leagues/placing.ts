import type { Placement } from '../../domain/league/commands.js';
import { bowlerKey, findTeam, lastWeekWithGames, rosterOf, weekOf, weekWith } from '../../domain/league/state.js';
import type { LeagueState } from '../../domain/league/state.js';
import { limits } from '../../domain/league/settings.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { GameRecord } from '../../projections/league/game-record.js';
import { takenFor } from '../../projections/league/lines.js';

/** A game to take, with whatever overrides what it says of itself. */
export interface Intake {
  readonly record: GameRecord;
  readonly week?: number | undefined;
  readonly number?: number | undefined;
  readonly position?: number | undefined;
}

const dayMs = 86_400_000;
/** A league's week may spread over several evenings, but a date further off than this is nearer to another week. */
const daysApart = 3;

/** Sorts games into weeks: by the week that they name, or else by their date. */
export function inWeeks(state: LeagueState, intakes: readonly Intake[]): [week: number, intakes: Intake[]][] {
  const stated = ({ week, record }: Intake): number | undefined =>
    week ?? record.details.week ?? weekWith(state, record.game);
  const dates = new Map<number, number>();
  for (const [week, { date }] of state.weeks) if (date) dates.set(week, Date.parse(date));
  let last = lastWeekWithGames(state);
  for (const intake of intakes) {
    const [week, { playedOn }] = [stated(intake), intake.record.details];
    if (week !== undefined && playedOn && !dates.has(week)) dates.set(week, Date.parse(playedOn));
    last = Math.max(last, week ?? 0);
  }

  const byDate = new Map<string | null, number>();
  const days = intakes.filter(each => stated(each) === undefined).flatMap(each => each.record.details.playedOn ?? []);
  for (const date of new Set(days.sort())) {
    const day = Date.parse(date);
    const near = [...dates].find(([, each]) => Math.abs(each - day) <= daysApart * dayMs)?.[0];
    if (near !== undefined) byDate.set(date, near);
    else if ([...dates.values()].every(each => each < day)) {
      last = Math.max(last, ...dates.keys()) + 1;
      dates.set(last, day);
      byDate.set(date, last);
    }
  }

  const weeks = new Map<number, Intake[]>();
  for (const intake of intakes) {
    const week = stated(intake) ?? byDate.get(intake.record.details.playedOn);
    if (week === undefined || week < 1 || week > limits.weeks) throw noWeek(state, intake.record, week);
    if (!weeks.has(week)) weeks.set(week, []);
    weeks.get(week)?.push(intake);
  }
  return [...weeks].sort(([a], [b]) => a - b);
}

function noWeek({ name }: LeagueState, { game, lines, details }: GameRecord, week: number | undefined): ScorebookError {
  const advice = 'Give its week when you take it, or in a week column of its sheet';
  const why =
    week !== undefined
      ? `is in week ${week}, but a season has weeks 1 to ${limits.weeks}`
      : details.playedOn
        ? `is dated ${details.playedOn}, which is in no week of ${name}. ${advice}`
        : `has no week and no date. ${advice}`;
  return new ScorebookError('league.no-week', `A game of ${lines[0]?.name} (${game}) ${why}.`);
}

/** Stored games say nothing of a line-up, so the roster's order stands for it, and after that the names'. */
export function inRosterOrder(state: LeagueState, records: readonly GameRecord[]): GameRecord[] {
  const places = new Map([...rosterOf(state).keys()].map((key, index) => [key, index]));
  return records
    .map(record => {
      const key = bowlerKey(state, record.lines[0]?.name ?? '');
      return { record, key, index: places.get(key) ?? places.size };
    })
    .sort((a, b) => a.index - b.index || a.key.localeCompare(b.key, 'en'))
    .map(({ record }) => record);
}

/** Where each game of a week counts. Every team that the games name must have been entered. */
export function place(state: LeagueState, week: number, intakes: readonly Intake[]): Placement[] {
  const roster = rosterOf(state);
  const { games } = weekOf(state, week);
  const lastNumbers = new Map<string, number>();
  const whose = ({ name, team }: Placement['lines'][number]): string => `${team}\n${bowlerKey(state, name)}`;
  const note = (placement: Placement): Placement => {
    for (const line of placement.lines)
      lastNumbers.set(whose(line), Math.max(placement.number, lastNumbers.get(whose(line)) ?? 0));
    return placement;
  };
  games.forEach(note);

  return intakes.map(({ record, ...given }) => {
    const earlier = weekOf(state, weekWith(state, record.game) ?? 0).games.get(record.game);
    const lines = record.lines.map(line => {
      const named = line.teamName ?? (line.kind === 'shared' && line.starter === null ? line.name : null);
      const team =
        (named === null ? undefined : findTeam(state, named)) ??
        (earlier && takenFor(earlier, line)) ??
        roster.get(bowlerKey(state, line.name))?.team;
      return { name: line.name, team: team ?? null, ...(line.kind === 'vacant' && { vacant: true }) };
    });
    const next = 1 + Math.max(...lines.map(line => lastNumbers.get(whose(line)) ?? 0));
    const number = given.number ?? record.details.gameNumber ?? earlier?.number ?? next;
    const position = given.position ?? earlier?.position;
    return note({ game: record.game, number, ...(position && { position }), lines });
  });
}
