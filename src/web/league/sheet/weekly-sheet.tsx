import type { VNode } from 'preact';
import { comingAfter } from '../../../projections/league/coming.js';
import type { ScheduledWeek } from '../../../projections/league/view.js';
import { DownloadLink } from '../../browser/download-link.js';
import { leaguePath } from '../../browser/navigation.js';
import { Button } from '../../ui/button.js';
import { Blank } from '../../ui/states.js';
import { downloadPath, matchNote, matchTitle, roundTitle, useLeague, weekTitle } from '../league.js';
import { WeekChoice } from '../week-choice.js';
import { BowlerAverages, SeasonHighs } from './bowlers.js';
import { MatchScore } from './match-score.js';
import { TeamPlaces } from './places.js';
import { describeRules } from './rules.js';
import { Champion, SegmentStandings } from './segments.js';
import { TeamStandings } from './standings.js';

export function WeeklySheet({ week }: { readonly week: number | undefined }): VNode {
  const { name, table, token, asOf, beside, isFiled } = useLeague();
  const { teams, bowlers, matches } = table;
  const { next, postponed } = comingAfter(table);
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
      {!isFiled && (
        <div class="row unprinted">
          <WeekChoice week={week} />
          <Button icon="print" onClick={() => print()}>
            Print
          </Button>
          <DownloadLink path={downloadPath(name, '', { week, ...(beside ?? { asOf }), format: 'csv' })}>
            CSV
          </DownloadLink>
          <p class="quiet small">Choose any underlined figure to see where it comes from.</p>
        </div>
      )}
      <Champion />
      <SegmentStandings />
      {teams.length > 0 && (
        <div class="sheet-top">
          <TeamStandings />
          <TeamPlaces />
        </div>
      )}
      {matches.length > 0 && (
        <section class="card stack tight">
          <h2>
            Results of week {table.week} <small class="quiet">with handicap</small> <RoundBadge week={table.week} />
          </h2>
          <div class="sheet-columns">
            {matches.map(match => (
              <MatchScore key={match.teams[0]} match={match} />
            ))}
          </div>
        </section>
      )}
      {postponed.map(each => (
        <Pairings key={each.week} title="Still to bowl" {...each} />
      ))}
      {next.map((each, index) => (
        <Pairings key={each.week} title={index === 0 ? 'Next' : 'Then'} {...each} />
      ))}
      <BowlerAverages />
      <SeasonHighs />
      <p class="quiet small">{describeRules(table)}</p>
    </div>
  );
}

export function RoundBadge({ week }: { readonly week: number }): VNode | null {
  const title = roundTitle(useLeague().table, week);
  return title ? <span class="badge">{title}</span> : null;
}

function Pairings({ title, week, matches }: ScheduledWeek & { readonly title: string }): VNode {
  return (
    <section class="card stack tight">
      <h2>
        {title}: {weekTitle(useLeague().table, week)} <RoundBadge week={week} />
      </h2>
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
