import type { VNode } from 'preact';
import { count } from '../../../projections/count.js';
import type { Adjustment, TeamRow } from '../../../projections/league/view.js';
import { SentBy } from '../../audit/origin.js';
import { Table } from '../../ui/table.js';
import { formatNumber } from '../../ui/wording.js';
import { Figure } from '../explain/subject.js';
import { useLeague } from '../league.js';

export function TeamStandings(): VNode {
  const { teams, adjustments } = useLeague().table;
  const opens = ({ name }: TeamRow, text: string | number, look?: string): VNode => (
    <Figure of={{ kind: 'team', team: name }} look={look}>
      {text}
    </Figure>
  );
  return (
    <section class="card stack tight team-standings">
      <h2>Standings</h2>
      <Table
        label="Standings"
        rows={teams}
        heading={[
          'Team',
          team => (
            <span class="ranked">
              <span class="quiet">{team.rank}</span> {opens(team, team.name)}
            </span>
          ),
        ]}
        columns={[
          ['Won', team => opens(team, team.points, 'strong')],
          ['Lost', team => opens(team, team.pointsLost)],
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
          <q>{reason}</q> {sender && <SentBy sender={sender} actor={actor} />}
        </p>
      ))}
    </>
  );
}
