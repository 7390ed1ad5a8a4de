import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Protest } from '../../../projections/league/view.js';
import { Origin } from '../../audit/origin.js';
import { gamePath } from '../../shell/navigation.js';
import { once } from '../../shell/once.js';
import { client } from '../../shell/server.js';
import { ownName } from '../../shell/tokens.js';
import { Button } from '../../ui/button.js';
import { Choice, Field, Form, type Answers } from '../../ui/form.js';
import { capitalised } from '../../ui/wording.js';
import { Figure } from '../explain/subject.js';
import { useLeague } from '../league.js';

const rulings = [
  ['upheld', 'Upheld: the protest is right'],
  ['rejected', 'Rejected: the score stands'],
] as const;

interface Offers {
  /** Offers the score that each is about. */
  readonly linked?: boolean;
  readonly onRuled: () => void;
}

export function Protests({ protests, ...offers }: Offers & { readonly protests: readonly Protest[] }): VNode {
  return (
    <ol class="records">
      {protests.map(protest => (
        <Entry key={`${protest.game} ${protest.dispute}`} {...protest} {...offers} />
      ))}
    </ol>
  );
}

function Entry({ linked, onRuled, ...protest }: Protest & Offers): VNode {
  const { game, week, dispute, by, sender, actor, against, reason, status } = protest;
  const { name, token } = useLeague();
  const [ruling, setRuling] = useState(false);
  const rule = async ({ text }: Answers): Promise<void> => {
    const [by = '', note = ''] = ['by', 'note'].map(text);
    const outcome = text('outcome') === 'upheld' ? 'upheld' : 'rejected';
    const command = { type: 'ResolveDispute', dispute, outcome, by, note } as const;
    await once([game, command], commandId => client.leagues.correct(name, game, command, { token, commandId }));
    ownName.next(by);
    onRuled();
  };
  const score = `${against} in week ${week}`;
  return (
    <li class="stack tight">
      <p>
        <span class={`badge ${status === 'open' ? 'bad' : ''}`}>{capitalised(status)}</span> <strong>{by}</strong>{' '}
        protests the score of{' '}
        {linked ? <Figure of={{ kind: 'line', game, line: against, week, bowler: null }}>{score}</Figure> : score}:{' '}
        <q>{reason}</q> {status !== 'open' && <a href={gamePath(game, 'audit')}>The ruling</a>}
      </p>
      <Origin sender={sender} actor={actor} />
      {status === 'open' && token && !ruling && (
        <div class="row">
          <Button onClick={() => setRuling(true)}>Rule on the protest</Button>
        </div>
      )}
      {status === 'open' && ruling && (
        <Form submit="Record the ruling" onSubmit={rule}>
          <p class="quiet small">
            A ruling changes no score by itself. If the protest is right, correct the score too.
          </p>
          <Choice label="Ruling" name="outcome" options={rulings} />
          <div class="fields">
            <Field label="Note" name="note" required />
            <Field label="Ruled by" name="by" required defaultValue={ownName.value} />
          </div>
        </Form>
      )}
    </li>
  );
}
