import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { segmentInWords, winnersInWords } from '../../../projections/league/sentences.js';
import { Button } from '../../ui/button.js';
import { Table } from '../../ui/table.js';
import { useLeague } from '../league.js';
import { NewLeagueDialog } from '../new-league.js';
import { Figure } from '../subject.js';

export function Champion(): VNode | null {
  const { name, table, token } = useLeague();
  const [starting, setStarting] = useState(false);
  const { champion, schedule } = table;
  if (champion === null) return null;
  const week = schedule.findLast(each => each.round === 'roll-off' && each.week <= table.week)?.week;
  return (
    <section class="card row apart champion">
      <h2>
        <small class="quiet">Champion:</small>{' '}
        <Figure of={week ? { kind: 'match', week, team: champion } : { kind: 'team', team: champion }}>
          {champion}
        </Figure>
      </h2>
      {token && (
        <span class="unprinted">
          <Button onClick={() => setStarting(true)}>Start the next season</Button>
        </span>
      )}
      {starting && <NewLeagueDialog from={name} onClose={() => setStarting(false)} />}
    </section>
  );
}

/** The standings of each segment that has begun, in a season that is split. */
export function SegmentStandings(): VNode | null {
  const { table } = useLeague();
  const { segments, week } = table;
  if (segments.length < 2) return null;
  return (
    <div class="sheet-top">
      {segments.map(({ fromWeek, teams }, index) => {
        const title = segmentInWords(segments, index);
        const winners = winnersInWords(table, index);
        if (fromWeek > Math.max(1, week)) return null;
        return (
          <section key={fromWeek} class="card stack tight">
            <h2>
              {title} {winners && <small class="quiet">{winners}</small>}
            </h2>
            <Table
              label={title}
              rows={teams}
              heading={[
                'Team',
                ({ rank, name }) => (
                  <span class="ranked">
                    <span class="quiet">{rank}</span> {name}
                  </span>
                ),
              ]}
              columns={[
                [
                  'Won',
                  ({ name, points }) => (
                    <Figure of={{ kind: 'team', team: name }} look="strong">
                      {points}
                    </Figure>
                  ),
                ],
              ]}
            />
          </section>
        );
      })}
    </div>
  );
}
