import { ruleNames, type LeagueRules } from '../../../domain/league/settings.js';
import { count, valueInWords } from '../../../projections/count.js';
import { ruleInWords } from '../../../projections/league/sentences.js';
import type { LeagueTable } from '../../../projections/league/view.js';

export const tieBreakInWords: Readonly<Record<LeagueRules['tieBreak'], string>> = {
  pins: 'Teams level on points are ranked by pins with handicap.',
  'head-to-head': 'Teams level on points are ranked by the points that they took from each other.',
  none: 'Teams level on points share their place.',
};

/** A league's rules, as the foot of its sheet gives them. */
export function describeRules({ rules, ruleChanges }: LeagueTable): string {
  const { positionPoints, positionSeriesPoints, maximumHandicap } = rules;
  const derived = [
    `Handicap is ${rules.percentage}% of ${rules.basis} less the average${maximumHandicap === null ? '' : `, ${maximumHandicap} at most`}.`,
    `An entering average holds for ${count(rules.establishedAfter, 'game')}.`,
    `Someone absent scores their average less ${rules.absentPenalty}, and a vacancy ${rules.vacancyScore}.`,
    `After a correction, handicaps that were bowled with ${rules.handicapsStand ? 'stand' : 'are recomputed'}.`,
  ];
  return [
    `${count(rules.games, 'game')} a night, with ${count(rules.gamePoints, 'point')} for each and ${rules.seriesPoints} for the series.`,
    positionPoints + positionSeriesPoints > 0 &&
      `Each position bowls for ${positionPoints} a game and ${positionSeriesPoints} a series.`,
    ...(rules.sheetHandicaps ? ['Handicaps count as the sheets state them.'] : derived),
    rules.noTap !== null && `It is ${rules.noTap}-pin no-tap.`,
    rules.legalLineUp > 1 && `A team with fewer than ${rules.legalLineUp} bowlers forfeits the game.`,
    tieBreakInWords[rules.tieBreak],
    ...ruleChanges.map(({ fromWeek, rules: changed }) => {
      const values = ruleNames
        .filter(rule => rule in changed)
        .map(rule => `${ruleInWords(rule)} ${valueInWords(changed[rule])}`);
      return `From week ${fromWeek}: ${values.join(', ')}.`;
    }),
  ]
    .filter(Boolean)
    .join(' ');
}
