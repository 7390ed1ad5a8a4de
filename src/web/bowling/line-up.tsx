import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isUnattended } from '../../domain/bowling/line.js';
import { mostBowlers } from '../../domain/bowling/settings.js';
import type { BowlerView, BowlingView } from '../../projections/bowling/view.js';
import { useSeries } from '../series/context.js';
import { goTo } from '../series/moving-on.js';
import { openNext } from '../series/next-game.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Choice } from '../ui/form.js';
import { CorrectionForm } from './correction-form.js';
import { useLeagueOf } from './game-in-league.js';
import { gameDetails, lateArrival, stepsFor, type Step } from './line-up-steps.js';
import { attendanceOf } from './scoreboard.js';

interface Props {
  readonly view: BowlingView;
  readonly token: string;
}

const joinable = [
  ['next', 'The next game'],
  ['this', 'This game, which is reopened'],
] as const;

/** The scorer's way to say who is absent, late, gone or replaced, and to mend what was mistyped. */
export function LineUp({ view, token }: Props): VNode {
  const [listing, setListing] = useState(false);
  const [step, setStep] = useState<Step>();
  const begin = (chosen: Step): void => {
    setListing(false);
    setStep(chosen);
  };
  const end = (): void => setStep(undefined);
  const done = (game: string): void => {
    end();
    if (game !== view.game) goTo(game);
  };
  const series = useSeries();
  // A league has its own way to its next game, and its own names.
  const isFree = useLeagueOf(view.game) === undefined;
  const isInNight = isFree && (series?.games.length ?? 1) > 1;
  const after = series?.rounds[series.games.indexOf(view.game) + 1];
  const mayJoinNext = isFree && view.status === 'over' && (after === undefined || after.status === 'playing');
  const hasTotals = view.status !== 'abandoned' && view.bowlers.some(each => each.totalOnly && !isUnattended(each));
  const canGrow = view.status !== 'abandoned' && view.bowlers.length < mostBowlers;

  return (
    <>
      <Button onClick={() => setListing(true)}>Line-up</Button>
      {hasTotals && <Button onClick={() => setListing(true)}>Correct a total</Button>}
      <Button onClick={() => begin(gameDetails(view))}>Game details</Button>
      {listing && (
        <Dialog title="Line-up" onClose={() => setListing(false)}>
          <ul class="line-up">
            {view.bowlers.map(bowler => (
              <Row key={bowler.name} bowler={bowler} steps={stepsFor(bowler, view, isInNight)} onStep={begin} />
            ))}
          </ul>
          {canGrow && (
            <Button icon="plus" onClick={() => begin(lateArrival(view))}>
              Add a late bowler
            </Button>
          )}
        </Dialog>
      )}
      {step && (
        <Dialog title={step.title} onClose={end}>
          {step.effect && !(step.isArrival && mayJoinNext) && <p class="quiet small">{step.effect}</p>}
          <CorrectionForm
            game={view.game}
            token={token}
            onDone={done}
            elsewhere={({ text }) => (text('joins') === 'next' ? openNext(view.game, token) : undefined)}
            {...step.form}
          >
            {step.fields}
            {step.isArrival && mayJoinNext && <Choice label="Joins" name="joins" options={joinable} />}
          </CorrectionForm>
        </Dialog>
      )}
    </>
  );
}

interface RowProps {
  readonly bowler: BowlerView;
  readonly steps: ReadonlyMap<string, Step>;
  readonly onStep: (step: Step) => void;
}

function Row({ bowler, steps, onStep }: RowProps): VNode {
  const { name, teamName, handicap, score } = bowler;
  const notes = [
    attendanceOf(bowler),
    isUnattended(bowler) && `counts ${score}`,
    teamName,
    handicap > 0 && `handicap ${handicap}`,
  ];
  return (
    <li class="row apart" aria-label={name}>
      <p>
        <strong>{name}</strong> <span class="quiet small">{notes.filter(Boolean).join(' · ')}</span>
      </p>
      <div class="row">
        {[...steps].map(([label, step]) => (
          <Button key={label} onClick={() => onStep(step)}>
            {label}
          </Button>
        ))}
      </div>
    </li>
  );
}
