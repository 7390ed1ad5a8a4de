import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { scorings } from '../../domain/bowling/settings.js';
import { openGame } from '../game/opening.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';

const mostBowlers = 12;
const scoringNames = [
  ['traditional', 'Traditional'],
  ['current-frame', 'Current frame'],
] as const;
const noTaps = [['', 'Off'] as const, ...[9, 8, 7].map(pins => [pins, `${pins} pins`] as const)];

export function NewBowling(): VNode {
  // There is always an empty row for one more.
  const [rows, setRows] = useState(2);
  const numbers = Array.from({ length: rows }, (_, index) => index + 1);

  const start = ({ text, number }: Answers): Promise<void> =>
    openGame({
      type: 'StartBowling',
      bowlers: numbers.flatMap(row => {
        const name = text(`bowler-${row}`);
        return name === undefined ? [] : [{ name, handicap: number(`handicap-${row}`) }];
      }),
      scoring: scorings.find(scoring => scoring === text('scoring')),
      noTap: number('noTap'),
      title: text('title'),
      league: text('league'),
    });

  return (
    <Form submit="Start the game" onSubmit={start}>
      <div class="bowler-rows">
        <span aria-hidden="true">Bowlers, in order</span>
        <span aria-hidden="true">Handicap</span>
        {numbers.map(row => [
          <input
            key={row}
            name={`bowler-${row}`}
            aria-label={`Bowler ${row}`}
            placeholder={row === 1 ? 'Name' : 'Another bowler'}
            autocomplete="off"
            required={row === 1}
            autofocus={row === 1}
            onInput={() => setRows(Math.min(mostBowlers, Math.max(rows, row + 1)))}
          />,
          <input
            key={-row}
            name={`handicap-${row}`}
            aria-label={`Handicap ${row}`}
            type="number"
            min={0}
            placeholder="0"
          />,
        ])}
      </div>
      <div class="fields">
        <Field label="Title" name="title" placeholder="Optional" />
        <Field label="League" name="league" placeholder="Optional" />
        <Choice label="Scoring" name="scoring" options={scoringNames} />
        <Choice label="No-tap" name="noTap" options={noTaps} />
      </div>
    </Form>
  );
}
