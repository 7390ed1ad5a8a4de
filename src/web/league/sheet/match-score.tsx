import type { VNode } from 'preact';
import { teamPinsOf } from '../../../projections/league/matches.js';
import type { MatchResult } from '../../../projections/league/view.js';
import { leaguePath } from '../../browser/navigation.js';
import { classes } from '../../ui/button.js';
import { gameNumbers, matchNote, matchTitle, useLeague } from '../league.js';
import { Figure } from '../subject.js';

/** A match's totals with handicap, game by game, and its points as they stand. */
export function MatchScore({ match }: { readonly match: MatchResult }): VNode {
  const { name, table, asOf, isFiled } = useLeague();
  const { week, lanes, status, sides, contests } = match;
  const columns = [...gameNumbers(table), null].map(number => ({
    number,
    title: number === null ? 'series' : `game ${number}`,
    contest: contests.find(each => each.number === number && each.position === null),
  }));
  const isRollOff = table.schedule.some(each => each.week === week && each.round === 'roll-off');
  const hasTargets =
    sides.length === 1 ? !isRollOff : columns.some(({ contest }) => contest && contest.target !== null);
  const note = matchNote(match);
  const totalOf = (side: number, number: number | null): number | undefined => {
    const lines = sides[side]?.lines.filter(line => number === null || line.number === number) ?? [];
    return lines.length > 0 ? teamPinsOf(lines).pinsWithHandicap : undefined;
  };

  return (
    <div class="match-score table-scroll">
      <table aria-label={matchTitle(match)}>
        <thead>
          <tr>
            <th scope="col">
              {lanes ? `Lanes ${lanes}` : 'Team'}{' '}
              {status === 'playing' && asOf !== undefined && <span class="badge">Under way</span>}
              {status === 'playing' && asOf === undefined && !isFiled && (
                <a class="badge live" href={leaguePath(name, 'lanes', { week, team: match.teams[0] })}>
                  Live
                </a>
              )}
            </th>
            {columns.map(({ number }) => (
              <th key={number} scope="col" class="number">
                {number ?? 'Total'}
              </th>
            ))}
            <th scope="col" class="number">
              Pts
            </th>
          </tr>
        </thead>
        <tbody>
          {sides.map(({ team, pointsSoFar }, side) => (
            <tr key={team}>
              <th scope="row">{team}</th>
              {columns.map(({ number, title, contest }) => {
                const total = totalOf(side, number);
                const won = isRollOff
                  ? sides.length > 1 && contest?.outcomes[side] === 'won'
                  : Boolean(contest?.points[side]);
                return (
                  <td key={number} class="number">
                    {total === undefined ? (
                      '–'
                    ) : (
                      <Figure
                        of={{ kind: 'match', week, team, number }}
                        label={`${total}: ${team}, ${title}${won ? (contest?.settled ? ', won' : ', ahead') : ''}`}
                        look={classes(won && 'won', contest && !contest.settled && 'unsettled')}
                      >
                        {total}
                      </Figure>
                    )}
                  </td>
                );
              })}
              <td class="number points">
                <Figure of={{ kind: 'match', week, team }} label={`${pointsSoFar}: points of ${team}`} look="strong">
                  {isRollOff ? '–' : pointsSoFar}
                </Figure>
              </td>
            </tr>
          ))}
          {hasTargets && (
            <tr class="quiet">
              <th scope="row">{sides.length === 1 ? 'Bye: to reach' : 'To reach'}</th>
              {columns.map(({ number, contest }) => (
                <td key={number} class="number">
                  {contest?.target ?? '–'}
                </td>
              ))}
              <td />
            </tr>
          )}
        </tbody>
      </table>
      {note && <p class="quiet small">{note}</p>}
    </div>
  );
}
