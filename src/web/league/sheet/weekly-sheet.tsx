import type { VNode } from 'preact';
import type { ScheduledWeek } from '../../../projections/league/view.js';
import { DownloadLink } from '../../shell/download-link.js';
import { Button } from '../../ui/button.js';
import { Blank } from '../../ui/states.js';
import { downloadPath, leaguePath, matchNote, matchTitle, useLeague, weekTitle } from '../league.js';
import { describeRules } from '../office/rules.js';
import { WeekChoice } from '../week-choice.js';
import { BowlerAverages, SeasonHighs } from './bowlers.js';
import { MatchScore } from './match-score.js';
import { RankChart } from './rank-chart.js';
import { TeamStandings } from './standings.js';

export function WeeklySheet({ week }: { readonly week: number | undefined }): VNode {
  const { name, table, token } = useLeague();
  const { teams, bowlers, matches, schedule } = table;
  const next = schedule.find(each => each.week > table.week && each.matches.length > 0);
  if (teams.length + bowlers.length === 0) {
    return (
      <Blank icon="trophy" title="Nobody is in this league yet">
        {token && (
          <div class="row">
            <a class="button primary" href={leaguePath(name, 'teams')}>
              Enter the teams
            </a>
            <a class="button" href={leaguePath(name, 'scores', { way: 'sheet' })}>
              Import a sheet
            </a>
          </div>
        )}
      </Blank>
    );
  }
  return (
    <div class="stack weekly-sheet">
      <div class="row unprinted">
        <WeekChoice week={week} />
        <Button icon="print" onClick={() => print()}>
          Print
        </Button>
        <DownloadLink path={downloadPath(name, '', { week, format: 'csv' })}>CSV</DownloadLink>
        <p class="quiet small">Choose any underlined figure to see where it comes from.</p>
      </div>
      {teams.length > 0 && (
        <div class="sheet-top">
          <TeamStandings />
          <RankChart teams={teams} />
        </div>
      )}
      {matches.length > 0 && (
        <section class="card stack tight">
          <h2>
            Results of week {table.week} <small class="quiet">with handicap</small>
          </h2>
          <div class="sheet-columns">
            {matches.map(match => (
              <MatchScore key={match.teams[0]} match={match} />
            ))}
          </div>
        </section>
      )}
      {next && <NextWeek {...next} />}
      <BowlerAverages />
      <SeasonHighs />
      <p class="quiet small">{describeRules(table.rules)}</p>
    </div>
  );
}

function NextWeek({ week, matches }: ScheduledWeek): VNode {
  return (
    <section class="card stack tight">
      <h2>Next: {weekTitle(useLeague().table, week)}</h2>
      <ul class="sheet-columns pairings">
        {matches.map(match => (
          <li key={match.teams[0]}>
            {match.lanes && <span class="quiet">Lanes {match.lanes}</span>} {matchTitle(match)}{' '}
            {matchNote(match) && <span class="badge caution">{matchNote(match)}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
