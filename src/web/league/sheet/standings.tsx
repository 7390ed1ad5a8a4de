import type { VNode } from 'preact';
import { count } from '../../../projections/count.js';
import type { Adjustment, TeamRow } from '../../../projections/league/view.js';
import { hostInLeague } from '../../../projections/senders.js';
import { SentBy } from '../../access/origin.js';
import { Table, type Column } from '../../ui/table.js';
import { formatNumber } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { Figure } from '../subject.js';

export function TeamStandings(): VNode {
  const { teams, segments, adjustments } = useLeague().table;
  const opens = ({ name }: TeamRow, text: string | number, look?: string): VNode => (
    <Figure of={{ kind: 'team', team: name }} look={look}>
      {text}
    </Figure>
  );
  const unearned: Column<TeamRow> = ['Unearned', team => opens(team, team.pointsUnearned)];
  return (
    <section class="card stack tight">
      <h2>Standings {segments.length > 1 && <small class="quiet">over the whole season</small>}</h2>
      <Table
        label="Standings"
        rows={teams}
        heading={[
          'Team',
          team => (
            <span class="ranked">
              <span class="quiet">{team.rank}</span>{' '}
              <span>
                {opens(team, team.name)} {team.withdrawnFrom && <small class="quiet">withdrawn</small>}
              </span>
            </span>
          ),
        ]}
        columns={[
          ['Won', team => opens(team, team.points, 'strong')],
          ['Lost', team => opens(team, team.pointsLost)],
          ...(teams.some(team => team.pointsUnearned > 0) ? [unearned] : []),
          ['Pins', ({ pins }) => formatNumber(pins)],
          ['With hcp', ({ pinsWithHandicap }) => formatNumber(pinsWithHandicap)],
        ]}
      />
      <Adjustments adjustments={adjustments} />
    </section>
  );
}

export function Adjustments({ adjustments }: { readonly adjustments: readonly Adjustment[] }): VNode {
  return (
    <>
      {adjustments.map(({ week, team, points, by, reason, sender, actor }, index) => (
        <p key={index} class="quiet small">
          Week {week}: {count(Math.abs(points), 'point')} {points < 0 ? 'taken from' : 'given to'} {team} by {by}:{' '}
          <q>{reason}</q> {sender && <SentBy sender={sender} actor={actor} host={hostInLeague('league')} />}
        </p>
      ))}
    </>
  );
}
