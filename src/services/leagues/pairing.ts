import { pairedTwice } from '../../domain/league/clashes.js';
import type { Pairing, Placement, ScheduleWeek } from '../../domain/league/commands.js';
import { samePair } from '../../domain/league/evolve.js';
import { findTeam, hasBowled, keyOf, weekOf, type LeagueState, type Match } from '../../domain/league/state.js';
import { refused, ScorebookError } from '../../errors/scorebook-error.js';
import type { GameRecord } from '../../projections/league/game-record.js';

type Records = (game: string) => GameRecord | undefined;

export function isBye(team: string): boolean {
  return /^[(*-]*(bye|none|nobody|vacant|blind)?[)*-]*$/i.test(team);
}

/**
 * The week's date and pairings, as these games show them. They replace what was only scheduled, but a match that other
 * games were bowled in stays.
 */
export function scheduleFrom(
  state: LeagueState,
  number: number,
  placements: readonly Placement[],
  recordOf: Records,
): ScheduleWeek {
  const week = weekOf(state, number);
  const incoming = new Set(placements.map(({ game }) => game));
  const others = [...week.games.values()].filter(({ game }) => !incoming.has(game));
  const shown = new Map<string, Pairing>();
  for (const pairing of pairingsIn(state, number, placements, others, recordOf)) {
    for (const team of pairing.teams) {
      const earlier = shown.get(team);
      if (earlier && !samePair(earlier, pairing)) throw twice(team, number, earlier, pairing);
      shown.set(team, { ...pairing, ...earlier });
    }
  }

  let parted = false;
  const kept = week.matches.filter(match => {
    const team = match.teams.find(each => !samePair(shown.get(each) ?? match, match));
    if (team === undefined) return true;
    if (match.forfeits.length > 0 || match.teams.some(each => hasBowled(week, each, incoming)))
      throw twice(team, number, match, shown.get(team) ?? match);
    parted ||= match.teams.some(each => hasBowled(week, each));
    return false;
  });
  const fresh = [...shown].filter(([team, it]) => team === it.teams[0] && !kept.some(match => samePair(match, it)));
  const [date] = placements.flatMap(({ game }) => recordOf(game)?.details.playedOn ?? []).sort();
  return {
    type: 'ScheduleWeek',
    week: number,
    ...(week.date === null && date && { date }),
    ...(fresh.length > 0 && {
      matches: [...kept.map(({ teams, lanes }) => ({ teams, ...(lanes && { lanes }) })), ...fresh.map(([, it]) => it)],
    }),
    ...(parted ? { by: 'Scorebook', reason: 'Its games now show other pairings.' } : {}),
  };
}

/** Two teams are paired if they share the text of a match, if one names the other, or if they are in one game. */
function* pairingsIn(
  state: LeagueState,
  week: number,
  placements: readonly Placement[],
  others: readonly Placement[],
  recordOf: Records,
): Iterable<Pairing> {
  const teamsOf = ({ lines }: Placement): string[] => [...new Set(lines.flatMap(({ team }) => team ?? []))];
  const matches = new Map<string, { text: string; teams: Set<string> }>();
  for (const [index, placement] of [...placements, ...others].entries()) {
    const text = recordOf(placement.game)?.details.match;
    if (!text) continue;
    if (index < placements.length && !matches.has(keyOf(text))) matches.set(keyOf(text), { text, teams: new Set() });
    for (const team of teamsOf(placement)) matches.get(keyOf(text))?.teams.add(team);
  }
  for (const { text, teams } of matches.values()) {
    if (teams.size > 2) {
      const message = `The match ${JSON.stringify(text)} of week ${week} has more than two teams: ${[...teams].join(', ')}.`;
      throw new ScorebookError('league.paired-twice', message);
    }
    const lanes = /^(?:lanes? ?)?(\d{1,3} ?[-–&/] ?\d{1,3})$/i.exec(text)?.[1];
    if (teams.size === 2) yield { teams: [...teams], ...(lanes && { lanes }) };
  }

  for (const placement of placements) {
    if (teamsOf(placement).length === 2) yield { teams: teamsOf(placement) };
    for (const [index, { opponent }] of recordOf(placement.game)?.lines.entries() ?? []) {
      const team = placement.lines[index]?.team;
      if (team && opponent) yield { teams: [team, ...[findTeam(state, opponent) ?? []].flat()] };
    }
  }
}

function twice(team: string, week: number, ...pairings: readonly (Pairing | Match)[]): ScorebookError {
  const others = pairings.map(({ teams }) => teams.find(each => each !== team) ?? 'a bye');
  return refused(pairedTwice(team, week, `with ${others.join(' and with ')}`));
}
