import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { perfectScore } from '../../domain/bowling/scoring.js';
import { mostBowlers, scorings } from '../../domain/bowling/settings.js';
import { isOneName } from '../../domain/names.js';
import { openGame } from '../game/opening.js';
import { FieldProblem } from '../ui/field-problems.js';
import { Choice, Field, Form, Input, type Answers } from '../ui/form.js';

const scoringNames = [
  ['traditional', 'Traditional'],
  ['current-frame', 'Current frame'],
] as const;
const noTaps = [['', 'Off'] as const, ...[9, 8, 7].map(pins => [pins, `${pins} pins`] as const)];

export function NewBowling(): VNode {
  const [names, setNames] = useState<readonly string[]>(['', '']);
  /** There is always an empty row for one more. */
  const typed = (index: number, name: string): void => {
    const more = index === names.length - 1 && names.length < mostBowlers ? [''] : [];
    setNames([...names.with(index, name.trim().normalize('NFC')), ...more]);
  };
  const pathOf = (index: number): string | undefined =>
    names[index] ? `bowlers[${names.slice(0, index).filter(Boolean).length}]` : undefined;
  const repeated = names.findIndex(
    (name, index) => name && names.slice(0, index).some(other => isOneName(name, other)),
  );

  const start = ({ text, number }: Answers): Promise<void> => {
    if (!names.some(Boolean)) throw new FieldProblem('bowler-0', 'Give at least one bowler’s name.');
    return openGame({
      type: 'StartBowling',
      bowlers: names.flatMap((_, index) => {
        const [name, handicap] = [text(`bowler-${index}`), number(`handicap-${index}`)];
        if (name === undefined && handicap) throw new FieldProblem(`bowler-${index}`, 'This handicap needs a name.');
        return name === undefined ? [] : [{ name, handicap }];
      }),
      scoring: scorings.find(scoring => scoring === text('scoring')),
      noTap: number('noTap'),
      title: text('title'),
      league: text('league'),
      place: text('place'),
      gameNumber: number('gameNumber'),
    });
  };

  return (
    <Form submit="Start the game" blame={{ 'bowling.duplicate-name': `bowler-${repeated}` }} onSubmit={start}>
      <div class="bowler-rows">
        <span aria-hidden="true">Bowlers, in order</span>
        <span aria-hidden="true">Handicap</span>
        {names.map((_, index) => [
          <div key={index} class="field">
            <Input
              name={`bowler-${index}`}
              fills={`${pathOf(index)}.name`}
              aria-label={`Bowler ${index + 1}`}
              placeholder={index === 0 ? 'Name' : 'Another bowler'}
              required={index === 0}
              autofocus={index === 0}
              onInput={event => typed(index, event.currentTarget.value)}
            />
          </div>,
          <div key={`handicap-${index}`} class="field">
            <Input
              name={`handicap-${index}`}
              fills={`${pathOf(index)}.handicap`}
              aria-label={`Handicap ${index + 1}`}
              type="number"
              min={0}
              max={perfectScore}
              placeholder="0"
            />
          </div>,
        ])}
      </div>
      <div class="fields">
        <Field label="Title" name="title" placeholder="Optional" />
        <Field label="League" name="league" placeholder="Optional" />
        <Field label="Place" name="place" placeholder="Such as Lane 4" />
        <Field label="Game number" name="gameNumber" type="number" min={0} placeholder="Optional" />
        <Choice label="Scoring" name="scoring" options={scoringNames} />
        <Choice label="No-tap" name="noTap" options={noTaps} />
      </div>
    </Form>
  );
}
