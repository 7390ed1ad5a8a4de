import type { VNode } from 'preact';
import { client } from '../../browser/server.js';
import { Loading, Problem } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { useLatest } from '../../ui/use-latest.js';
import { capitalised, formatNames } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { Figure, LineScore, type Subject } from '../subject.js';

/** The average and handicap in force in a week, or from now on, over the games that they come from. */
export function BowlerExplained({ bowler, week }: Extract<Subject, { kind: 'bowler' }>): VNode {
  const { name, table, asOf, beside } = useLeague();
  const { value: record, error } = useLatest(() => client.leagues.bowler(name, bowler, beside ?? { asOf }), [table]);
  if (error) return <Problem error={error} />;
  if (!record) return <Loading what="the bowler’s games" />;

  // A week that they missed shows their next night, since no game came between.
  const night = record.nights.find(each => each.week >= (week ?? Infinity));
  const { average, handicap, explanation } = night ?? record.next;
  return (
    <>
      {record.formerNames.length > 0 && <p class="quiet">Also recorded as {formatNames(record.formerNames)}.</p>}
      <h3>{night ? `In force in week ${night.week}` : 'In force for the next night'}</h3>
      <dl class="working">
        <div>
          <dt>Average</dt>
          <dd>
            <strong>{average ?? '–'}</strong> {capitalised(explanation.average)}
          </dd>
        </div>
        <div>
          <dt>Handicap</dt>
          <dd>
            <strong>{handicap ?? '–'}</strong> {capitalised(explanation.handicap)}
          </dd>
        </div>
      </dl>
      {record.nights.length > 0 && (
        <Table
          label="Games by week"
          rows={record.nights}
          heading={['Week', each => (each === night ? <mark>Week {each.week}</mark> : `Week ${each.week}`)]}
          columns={[
            ['Average', each => each.average],
            [
              'Hcp',
              each => (
                <Figure of={{ kind: 'bowler', bowler, week: each.week }} label={`Handicap in week ${each.week}`}>
                  {each.handicap ?? '–'}
                </Figure>
              ),
            ],
            [
              'Games',
              ({ lines }) => (
                <span class="scores">
                  {lines.map(line => (
                    <LineScore line={line} />
                  ))}
                </span>
              ),
            ],
          ]}
        />
      )}
      <p class="quiet small">
        A night’s average comes from the weeks before it. Games in italics count for the team, and in no average.
      </p>
    </>
  );
}
