import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ScheduledWeek } from '../../../projections/league/view.js';
import { Button } from '../../ui/button.js';
import { Blank } from '../../ui/states.js';
import { matchNote, matchTitle, useLeague, weekTitle } from '../league.js';
import { RoundBadge } from '../sheet/weekly-sheet.js';
import { Figure } from '../subject.js';
import { DrawDialog, MatchDialog, WeekDialog } from './schedule-dialogs.js';
import { RoundDialog, SplitDialog } from './season-dialogs.js';

export function SchedulePage(): VNode {
  const { table, token } = useLeague();
  const [dialog, setDialog] = useState<VNode>();
  const close = (): void => setDialog(undefined);
  const edit = (week: ScheduledWeek): void => setDialog(<WeekDialog {...week} onClose={close} />);
  const { schedule } = table;

  return (
    <>
      <div class="row unprinted">
        {token && (
          <>
            <Button
              look={schedule.length === 0 ? 'primary' : undefined}
              onClick={() => setDialog(<DrawDialog onClose={close} />)}
            >
              Draw a round robin
            </Button>
            <Button
              icon="plus"
              onClick={() =>
                edit({
                  week: (schedule.at(-1)?.week ?? 0) + 1,
                  date: null,
                  round: null,
                  provisional: false,
                  matches: [],
                })
              }
            >
              Add a week
            </Button>
            <Button onClick={() => setDialog(<SplitDialog onClose={close} />)}>Split the season</Button>
            <Button onClick={() => setDialog(<RoundDialog isRollOff={false} onClose={close} />)}>Position round</Button>
            <Button onClick={() => setDialog(<RoundDialog isRollOff onClose={close} />)}>Roll-off</Button>
          </>
        )}
        {schedule.length > 0 && (
          <Button icon="print" onClick={() => print()}>
            Print
          </Button>
        )}
      </div>
      {schedule.length === 0 && <Blank icon="trophy" title="No schedule yet" />}
      <div class="sheet-columns">
        {schedule.map(scheduled => {
          const { week, matches } = scheduled;
          return (
            <section key={week} class="card stack tight" aria-label={`Week ${week}`}>
              <header class="row apart">
                <h2>
                  {weekTitle(table, week)}{' '}
                  {table.segments.some(({ fromWeek }) => fromWeek === week && week > 1) && (
                    <span class="badge">Points start again</span>
                  )}{' '}
                  <RoundBadge week={week} />
                </h2>
                {token && (
                  <Button look="plain" onClick={() => edit(scheduled)}>
                    Edit
                  </Button>
                )}
              </header>
              <ul class="fixtures">
                {matches.map(match => (
                  <li key={match.teams[0]}>
                    <span class="quiet">{match.lanes}</span>
                    <span>
                      {match.status === 'over' || match.status === 'playing' ? (
                        <Figure of={{ kind: 'match', week, team: match.teams[0] ?? '' }}>{matchTitle(match)}</Figure>
                      ) : (
                        matchTitle(match)
                      )}{' '}
                      {matchNote(match) && <span class="badge caution">{matchNote(match)}</span>}
                    </span>
                    {token && (
                      <Button
                        icon="flag"
                        look="plain"
                        label={`Postpone or forfeit ${matchTitle(match)}`}
                        onClick={() => setDialog(<MatchDialog week={week} match={match} onClose={close} />)}
                      />
                    )}
                  </li>
                ))}
              </ul>
            </section>
          );
        })}
      </div>
      {dialog}
    </>
  );
}
