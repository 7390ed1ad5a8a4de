import type { VNode } from 'preact';
import { count } from '../../../projections/count.js';
import type { Contest, CountedLine, MatchResult, Side } from '../../../projections/league/view.js';
import { classes } from '../../ui/button.js';
import { Loading, Problem } from '../../ui/states.js';
import { Table, type Column } from '../../ui/table.js';
import { matchNote, matchTitle } from '../league.js';
import { Adjustments } from '../sheet/standings.js';
import { Figure, LineScore, type Subject } from '../subject.js';
import { useWeek } from '../use-week.js';

export function MatchExplained({ week, team, number }: Extract<Subject, { kind: 'match' }>): VNode {
  const { value: table, error } = useWeek(week);
  if (!table) return error ? <Problem error={error} /> : <Loading what="the match" />;
  const match = table.matches.find(({ teams }) => teams.includes(team));
  const adjustments = table.adjustments.filter(
    each => each.week === week && (match?.teams ?? [team]).includes(each.team),
  );
  return (
    <>
      <p class="quiet">
        {match ? [matchTitle(match), matchNote(match)].filter(Boolean).join(' · ') : 'The team had no match.'}
      </p>
      {match && match.contests.length > 0 && (
        <ol class="contests">
          {match.contests.map(contest => (
            <li key={contestTitle(contest)} class={classes(contest.number === number && !contest.position && 'chosen')}>
              <strong>{contestTitle(contest)}</strong> <span>{contest.explanation}</span>{' '}
              <span class="quiet">{awardOf(contest, match)}</span>
            </li>
          ))}
        </ol>
      )}
      <Adjustments adjustments={adjustments} />
      {match?.sides.map(side => side.lines.length > 0 && <SideLines key={side.team} side={side} week={week} />)}
    </>
  );
}

function contestTitle({ number, position }: Contest): string {
  return `${number === null ? 'Series' : `Game ${number}`}${position === null ? '' : `, position ${position}`}`;
}

function awardOf({ points, outcomes, worth, settled }: Contest, { teams }: MatchResult): string {
  if (worth === 0) return 'A roll-off gives no points.';
  const none = outcomes.includes('unearned') ? 'Unearned: nobody takes it' : 'No point';
  const awards = teams.flatMap((team, side) => (points[side] ? `${count(points[side], 'point')} to ${team}` : []));
  return `${awards.join(', ') || none}${settled ? '' : ', as it stands'}.`;
}

type Night = [CountedLine, ...CountedLine[]];

/** One team's part of a recap sheet. */
export function SideLines({ side, week }: { readonly side: Side; readonly week: number }): VNode {
  const nights = new Map<string, Night>();
  for (const line of side.lines) {
    const who = line.bowler ?? line.line;
    const night = nights.get(who);
    if (night) night.push(line);
    else nights.set(who, [line]);
  }
  const opens = ({ bowler }: CountedLine, text: string | number): VNode | string | number =>
    bowler === null ? text : <Figure of={{ kind: 'bowler', bowler, week }}>{text}</Figure>;
  const games = Array.from(
    { length: Math.max(...side.lines.map(({ number }) => number)) },
    (_, index) => index + 1,
  ).map((number): Column<Night> => {
    return [`${number}`, night => night.filter(line => line.number === number).map(line => <LineScore line={line} />)];
  });
  return (
    <Table
      label={`Scores of ${side.team}`}
      rows={[...nights.values()]}
      heading={[side.team, ([line]) => opens(line, line.bowler ?? line.line)]}
      columns={[
        ['Hcp', ([line]) => opens(line, line.handicap)],
        ...games,
        ['Series', night => night.reduce((pins, { score }) => pins + score, 0)],
      ]}
    />
  );
}
