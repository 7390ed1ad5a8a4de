import type { VNode } from 'preact';
import { ruleNames, type LeagueRules } from '../../domain/league/settings.js';
import { Choice, Field, type Answers } from '../ui/form.js';

const labels: Readonly<Record<keyof LeagueRules, string>> = {
  games: 'Games a night',
  basis: 'Handicap basis',
  percentage: 'Percentage',
  gamePoints: 'Points a game',
  seriesPoints: 'Points a series',
  positionPoints: 'Position points a game',
  positionSeriesPoints: 'Position points a series',
  maximumHandicap: 'Highest handicap',
  establishedAfter: 'Games to establish an average',
  absentPenalty: 'Penalty when absent',
  vacancyScore: 'Score of a vacancy',
  byePenalty: 'Margin for a bye',
  legalLineUp: 'Bowlers for a legal line-up',
  noTap: 'No-tap pins',
  tieBreak: 'Ties in points go by',
  negativeHandicaps: 'An average above the basis costs pins',
  sheetHandicaps: 'Count handicaps as the sheets state them',
  handicapsStand: 'Handicaps that were bowled with stand after a correction',
};
const inOrder = Object.keys(labels) as (keyof LeagueRules)[];
const tieBreaks = [
  ['pins', 'Pins'],
  ['head-to-head', 'Head to head'],
  ['none', 'A roll-off'],
] as const;
const alwaysShown = 3;

export function RuleFields({ rules }: { readonly rules: LeagueRules }): VNode {
  const fields = inOrder.flatMap(rule => {
    const value = rules[rule];
    if (typeof value === 'boolean') return [];
    if (typeof value === 'string')
      return <Choice key={rule} label={labels[rule]} name={rule} options={tieBreaks} chosen={value} />;
    const optional = rule === 'maximumHandicap' || rule === 'noTap';
    return (
      <Field
        key={rule}
        label={labels[rule]}
        name={rule}
        type="number"
        step="any"
        defaultValue={value ?? ''}
        required={!optional}
        placeholder={optional ? 'None' : undefined}
      />
    );
  });
  return (
    <>
      <div class="fields rule-fields">{fields.slice(0, alwaysShown)}</div>
      <details>
        <summary>Points, absences and other rules</summary>
        <div class="stack tight">
          <div class="fields rule-fields">{fields.slice(alwaysShown)}</div>
          {inOrder.map(
            rule =>
              typeof rules[rule] === 'boolean' && (
                <label key={rule} class="check">
                  <input type="checkbox" name={rule} defaultChecked={rules[rule]} /> {labels[rule]}
                </label>
              ),
          )}
        </div>
      </details>
    </>
  );
}

/** The rules that were answered otherwise than they stand. */
export function changedRules({ text, number }: Answers, rules: LeagueRules): Partial<LeagueRules> {
  const answerTo = (rule: keyof LeagueRules): unknown => {
    if (rule === 'tieBreak') return text(rule);
    return typeof rules[rule] === 'boolean' ? text(rule) !== undefined : (number(rule) ?? null);
  };
  const answered = ruleNames.map(rule => [rule, answerTo(rule)] as const);
  return Object.fromEntries(answered.filter(([rule, value]) => value !== rules[rule]));
}
