import { sum } from '../../domain/bowling/scoring.js';
import { outcomeOf, shareOf, targetOf, type Contender, type Outcome } from '../../domain/league/points.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import type { Contest, CountedLine } from './view.js';

type Lines = readonly CountedLine[];

/** One team's one game of a night. */
export interface TeamGame {
  readonly lines: Lines;
  readonly forfeit: 'beforehand' | 'afterwards' | null;
}

interface Scored extends Contender {
  readonly name: string;
  readonly working: string;
  /** How many of its games count 0. */
  readonly forfeits: number;
}

export function isPresent({ kind }: Pick<CountedLine, 'kind'>): boolean {
  return kind !== 'absent' && kind !== 'vacant';
}

export function pinsOf(lines: Lines): { pins: number; pinsWithHandicap: number } {
  let pins = 0;
  let pinsWithHandicap = 0;
  for (const { score, handicap } of lines) {
    pins += score;
    pinsWithHandicap += score + handicap;
  }
  return { pins, pinsWithHandicap };
}

/** Decides one point over some games of each team: for whole teams, or for one position in their line-ups. */
export function decide(
  rules: LeagueRules,
  { position, worth }: Pick<Contest, 'position' | 'worth'>,
  sides: readonly { readonly team: string; readonly games: readonly TeamGame[] }[],
): Pick<Contest, 'totals' | 'target' | 'points' | 'outcomes' | 'explanation'> {
  const scored = sides.map(({ team, games }) => score(rules, team, games, position));
  const outcomes = scored.map((own, side) => outcomeOf(own, scored[1 - side]));
  const first = scored.find(({ present }) => present);
  const other = scored.find(side => side !== first);
  const isCompared = first && (other?.present || (other?.blind && first.total > other.total));
  const second = isCompared ? other : undefined;
  // Only a roll-off is bowled for nothing, and it asks for no target.
  const target = first && !second && !other?.afterwards && worth > 0 ? first.target : null;
  const zeros = scored.filter(side => side.forfeits > 0 && !side.forfeited);
  const sentences = [
    first && second && comparison(first, second),
    first && !second && alone(rules, first, target, outcomes[scored.indexOf(first)]),
    ...scored.filter(side => !side.present && side !== second && !(side.forfeited && target !== null)).map(whyAway),
    ...zeros.map(({ name }) => `What ${name} forfeited counts 0.`),
  ];
  return {
    totals: scored.map(({ total }) => total),
    target,
    points: outcomes.map(outcome => shareOf(worth, outcome).won),
    outcomes,
    explanation: sentences.filter(Boolean).join(' '),
  };
}

function score(rules: LeagueRules, team: string, games: readonly TeamGame[], position: number | null): Scored {
  const counting = games
    .filter(({ forfeit }) => forfeit === null)
    .map(({ lines }) => (position === null ? lines : lines.slice(position - 1, position)));
  const lines = ([] as CountedLine[]).concat(...counting);
  const forfeits = games.length - counting.length;
  const { pins, pinsWithHandicap: total } = pinsOf(lines);
  // A forfeited game brings no handicap, and asks for as many pins as the first that was bowled.
  const asked = forfeits * sum((counting[0] ?? []).map(({ average }) => targetOf(rules, { average, handicap: 0 })));
  const bowlers = position === null ? [] : [...new Set(lines.map(({ bowler, line }) => bowler ?? line))];
  const name = bowlers.join(' and ') || team;
  return {
    name,
    working: `${name} ${pins} ${total < pins ? `− ${pins - total}` : `+ ${total - pins}`} = ${total}`,
    forfeits,
    forfeited: counting.length === 0,
    afterwards: counting.length === 0 && games.some(({ forfeit }) => forfeit === 'afterwards'),
    present: lines.some(isPresent),
    blind: lines.length > 0 && !lines.some(isPresent),
    total,
    target: sum(lines.map(line => targetOf(rules, line))) + asked,
  };
}

function comparison(first: Scored, second: Scored): string {
  const [high, low] = first.total < second.total ? [second, first] : [first, second];
  return `${high.working} ${high.total === low.total ? 'tied with' : 'beat'} ${low.working}.`;
}

function alone(rules: LeagueRules, { working }: Scored, target: number | null, outcome: Outcome | undefined): string {
  if (target === null) return `${working}.`;
  const how = `each average less ${rules.byePenalty}, with handicap`;
  return `${working}, with no opponent, ${outcome === 'won' ? 'reached' : 'missed'} ${target}: ${how}.`;
}

function whyAway({ name, forfeited, afterwards }: Scored): string {
  if (afterwards) return `${name} forfeited afterwards, so no target applies.`;
  return forfeited ? `${name} forfeited.` : `${name} did not bowl in this position, and so can earn no point.`;
}
