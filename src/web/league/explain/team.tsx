import type { VNode } from 'preact';
import { count } from '../../../projections/count.js';
import { Table } from '../../ui/table.js';
import { formatNumber } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { tieBreakInWords } from '../sheet/rules.js';
import { Adjustments } from '../sheet/standings.js';
import { Figure } from '../subject.js';

export function TeamExplained({ team }: { readonly team: string }): VNode {
  const { table, asOf } = useLeague();
  const row = table.teams.find(({ name }) => name === team);
  if (!row) return <p>{asOf === undefined ? 'No team has this name now.' : 'No team had this name then.'}</p>;
  const opponent = (week: number): string => {
    const matches = table.schedule.find(each => each.week === week)?.matches;
    const match = matches?.find(({ teams }) => teams.includes(team));
    return match ? (match.teams.find(other => other !== team) ?? 'Bye') : 'No match';
  };
  return (
    <>
      <p>
        <strong>{count(row.points, 'point')}</strong> won and {row.pointsLost} lost
        {row.pointsUnearned > 0 && `, and ${row.pointsUnearned} that nobody earned`}, with {formatNumber(row.pins)} pins
        and {formatNumber(row.pinsWithHandicap - row.pins)} of handicap. {tieBreakInWords[table.rules.tieBreak]}{' '}
        {row.withdrawnFrom && `The team withdrew from week ${row.withdrawnFrom} on.`}{' '}
        {table.segments.length > 1 &&
          `Points start again in week ${table.segments
            .slice(1)
            .map(({ fromWeek }) => fromWeek)
            .join(' and in week ')}.`}
      </p>
      {row.weeks.length > 0 && (
        <Table
          label="Points by week"
          rows={row.weeks}
          heading={['Week and opponent', ({ week }) => `${week} · ${opponent(week)}`]}
          columns={[
            [
              'Points',
              ({ week, points }) => (
                <Figure of={{ kind: 'match', week, team }} label={`${points} in week ${week}`}>
                  {points}
                </Figure>
              ),
            ],
            ['In all', ({ total }) => total],
            ['Place', ({ rank }) => rank],
          ]}
        />
      )}
      <Adjustments adjustments={table.adjustments.filter(each => each.team === team)} />
    </>
  );
}
