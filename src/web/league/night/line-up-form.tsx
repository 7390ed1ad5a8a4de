import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Answers } from '../../../errors/question.js';
import type { LaneGame } from '../../../services/leagues/lanes.js';
import type { LineUps, MatchResult } from '../../../projections/league/view.js';
import { Button } from '../../ui/button.js';
import { AskingForm } from '../../ui/asking-form.js';
import { BowlerNames } from './recap-grid.js';
import { isVacancy, nameOf, termsOf } from './recap.js';
import { vacanciesFor } from './uneven.js';

interface Place {
  readonly team: string;
  readonly name: string;
  readonly absent: boolean;
}

interface Props {
  readonly match: MatchResult;
  readonly lineUps: LineUps;
  readonly number: number;
  readonly onStart: (lines: LaneGame['lines'], answers: Answers) => Promise<unknown>;
}

/** Who bowls the next game: those of the game before, or for the first the rosters. */
export function LineUpForm({ match, lineUps, number, onStart }: Props): VNode {
  const [places, setPlaces] = useState(() =>
    match.sides.flatMap(({ team, lines }): Place[] => {
      const before = lines.filter(line => line.number === number - 1);
      if (before.length > 0)
        return before.map(line => ({ team, name: nameOf(line, lines), absent: line.kind === 'absent' }));
      const roster = match.forfeited.includes(team) ? [] : lineUps.bowlers.filter(bowler => bowler.team === team);
      return roster.map(({ name }) => ({ team, name, absent: false }));
    }),
  );
  const change = (place: Place, to: Partial<Place>): void =>
    setPlaces(places.map(each => (each === place ? { ...place, ...to } : each)));
  const of = (team: string): Place[] => places.filter(place => place.team === team);
  const start = (_: unknown, answers: Answers): Promise<unknown> => {
    const named = (team: string): Place[] => of(team).filter(({ name }) => name.trim() !== '');
    const sides = match.sides.map(({ team }) => ({ team, bowlers: named(team).length }));
    const isAsBefore = match.sides.every(
      ({ lines }, side) => lines.filter(line => line.number === number - 1).length === sides[side]?.bowlers,
    );
    const vacancies = vacanciesFor(isAsBefore ? [] : sides, `game ${number}`, answers);
    const lines = match.teams.flatMap(team => [
      ...named(team).map(({ name, absent }) => ({ team, bowler: isVacancy(name) ? null : name.trim(), absent })),
      ...Array.from({ length: vacancies.get(team) ?? 0 }, () => ({ team, bowler: null })),
    ]);
    return onStart(lines, answers);
  };

  return (
    <section class="card stack" aria-label="Line-ups">
      <h2>Line-ups for game {number}</h2>
      <AskingForm submit={`Start game ${number}`} onSubmit={start}>
        <div class="sheet-columns">
          {match.teams.map(team => (
            <div key={team} class="stack tight" role="group" aria-label={team}>
              <h3>{team}</h3>
              {of(team).map((place, index) => (
                <div key={index} class="line-up-row">
                  <input
                    aria-label={`Bowler ${index + 1} of ${team}`}
                    list="league-bowlers"
                    placeholder="Nobody"
                    value={place.name}
                    onInput={({ currentTarget }) => change(place, { name: currentTarget.value })}
                  />
                  <span class="quiet small">{place.name && `Hcp ${termsOf(place, lineUps).handicap ?? 'new'}`}</span>
                  <button
                    type="button"
                    class="away"
                    aria-pressed={place.absent}
                    aria-label={`Absent: ${place.name}`}
                    onClick={() => change(place, { absent: !place.absent })}
                  >
                    Absent
                  </button>
                </div>
              ))}
              <div class="row">
                <Button
                  icon="plus"
                  look="plain"
                  onClick={() => setPlaces([...places, { team, name: '', absent: false }])}
                >
                  Add a bowler
                </Button>
              </div>
            </div>
          ))}
        </div>
        <BowlerNames lineUps={lineUps} />
        <p class="quiet small">Type over a name for a substitute or for “Vacant”. Empty it to leave someone out.</p>
      </AskingForm>
    </section>
  );
}
