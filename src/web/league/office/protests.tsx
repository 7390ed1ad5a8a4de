import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Protest } from '../../../projections/league/view.js';
import { hostInLeague } from '../../../projections/senders.js';
import { Origin } from '../../access/origin.js';
import { leaguePath } from '../../browser/navigation.js';
import { once } from '../../browser/once.js';
import { client } from '../../browser/server.js';
import { ownName } from '../../browser/tokens.js';
import { BeforeAndAfter } from '../../past/before-and-after.js';
import { Button } from '../../ui/button.js';
import { Choice, Field, Form, type Answers } from '../../ui/form.js';
import { capitalised } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { Figure } from '../subject.js';

const rulings = [
  ['upheld', 'Upheld: the protest is right'],
  ['rejected', 'Rejected: the score stands'],
] as const;

interface Offers {
  /** Offers the score that each is about, and the sheets on either side of it. */
  readonly linked?: boolean;
  readonly onRuled: () => void;
}

/** Only an official or the game's scorer can record a protest, so that a stranger cannot fill the record. */
export function HowToProtest(): VNode {
  const { token } = useLeague();
  return (
    <p class="quiet small">
      {token
        ? 'To record a protest, choose the score on the sheet, and then Protest.'
        : 'To protest a score, tell the secretary the game and what it should be. The phone that scored it can also record a protest: choose the score on the sheet, and then Protest.'}
    </p>
  );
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
  const { game, week, dispute, by, sender, actor, against, reason, status, claimed, frame } = protest;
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
  const score = `${against} in ${frame ? `frame ${frame} of ` : ''}game ${protest.number} of week ${week}`;
  return (
    <li class="stack tight">
      <p>
        <span class={`badge ${status === 'open' ? 'bad' : ''}`}>{capitalised(status)}</span> <strong>{by}</strong>{' '}
        protests the score of{' '}
        {linked ? <Figure of={{ kind: 'line', game, line: against, week, bowler: null }}>{score}</Figure> : score}:{' '}
        <q>{reason}</q>
      </p>
      {claimed !== undefined && (
        <p>
          The claim: it should be <strong>{claimed}</strong>.
        </p>
      )}
      <Origin sender={sender} actor={actor} host={hostInLeague('game')} at={protest.at} />
      {linked && protest.at !== undefined && (
        <BeforeAndAfter
          of={{ startedAt: protest.at, at: protest.at, sentence: `${by} protests the score of ${score}.` }}
          pathAsOf={asOf => leaguePath(name, undefined, { asOf })}
        />
      )}
      {status !== 'open' && (
        <>
          <p>
            {capitalised(status)} by <strong>{protest.resolvedBy}</strong>: <q>{protest.note}</q>
          </p>
          <Origin
            sender={protest.resolvedSender}
            actor={protest.resolvedActor}
            host={hostInLeague('game')}
            at={protest.resolvedAt}
          />
        </>
      )}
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
