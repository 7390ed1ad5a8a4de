import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameView } from '../../projections/projection.js';
import { client } from '../browser/server.js';
import { NextGame } from '../series/next-game.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { usePresenter } from './presenter.js';

export function Abandon({ view, token }: { readonly view: GameView; readonly token: string }): VNode | null {
  const { words } = usePresenter();
  const [asking, setAsking] = useState(false);
  if (view.status === 'abandoned') return <NextGame game={view.game} />;

  const action = `${view.status === 'over' ? 'Void' : 'Abandon'} the ${words.game}`;
  const abandon = ({ text }: Answers): Promise<unknown> =>
    client.send(view.game, { type: 'AbandonGame', reason: text('reason') ?? '' }, { token });

  return (
    <>
      <Button icon="flag" look="plain" onClick={() => setAsking(true)}>
        {action}
      </Button>
      {asking && (
        <Dialog title={`${action}?`} onClose={() => setAsking(false)}>
          <p>
            It keeps its history, but counts in no standings.{' '}
            {view.kind === 'bowling'
              ? 'Only the operator, or the secretary of its league, can bring it back.'
              : 'This cannot be undone.'}
          </p>
          <Form submit={action} onSubmit={abandon}>
            <Field label="Reason" name="reason" required autofocus />
          </Form>
        </Dialog>
      )}
    </>
  );
}
