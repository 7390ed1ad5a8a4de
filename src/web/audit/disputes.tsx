import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Dispute } from '../../domain/disputes.js';
import type { Command } from '../../games/kinds.js';
import type { GameView } from '../../projections/projection.js';
import { Origin } from '../access/origin.js';
import { once } from '../browser/once.js';
import { client } from '../browser/server.js';
import { ownName, tabSeat, useOfficialToken } from '../browser/tokens.js';
import { usePresenter } from '../game/presenter.js';
import { SaveEvidence } from '../receipts/saving.js';
import { useSeries } from '../series/context.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';
import { useCurrent } from '../ui/use-latest.js';
import { capitalised } from '../ui/wording.js';

const rulings = [
  ['upheld', 'Upheld: the complaint is right'],
  ['rejected', 'Rejected: the score stands'],
] as const;

export function Disputes({ view }: { readonly view: GameView }): VNode {
  const presenter = usePresenter();
  const { words, frames } = presenter;
  const official = useOfficialToken(view.game);
  const seat = useCurrent(tabSeat(view.game));
  const token = official ?? seat?.token;
  const series = useSeries()?.games ?? [];
  const [opening, setOpening] = useState(false);
  const [resolving, setResolving] = useState<number>();

  const close = (): void => {
    setOpening(false);
    setResolving(undefined);
  };
  const send = async (command: Command & { readonly by: string }): Promise<void> => {
    await once([view.game, command], commandId => client.send(view.game, command, { token, commandId }));
    ownName.next(command.by);
    close();
  };
  const open = ({ text, number }: Answers): Promise<void> => {
    const [by = '', against = '', reason = ''] = ['by', 'against', 'reason'].map(text);
    return send({ type: 'OpenDispute', by, against, reason, claimed: number('claimed'), frame: number('frame') });
  };
  const resolve = ({ text }: Answers): Promise<void> => {
    const [by = '', note = ''] = ['by', 'note'].map(text);
    const outcome = text('outcome') === 'upheld' ? 'upheld' : 'rejected';
    return send({ type: 'ResolveDispute', dispute: resolving ?? 0, outcome, by, note });
  };

  return (
    <section class="card stack">
      <h2>Disputes</h2>
      {view.disputes.length === 0 && <p class="quiet">Nobody has disputed this game.</p>}
      <ol class="records">
        {view.disputes.map(each => (
          <Entry key={each.dispute} {...each} onResolve={official ? () => setResolving(each.dispute) : undefined} />
        ))}
      </ol>
      {token ? (
        <Button icon="flag" onClick={() => setOpening(true)}>
          Open a dispute
        </Button>
      ) : (
        <p class="quiet small unprinted">{words.disputers} or the operator can open one.</p>
      )}
      <SaveEvidence game={view.game} />
      {series.length > 1 && <SaveEvidence game={view.game} series={series} />}
      <p class="quiet small unprinted">
        One file with the history and its receipts, which any Scorebook can audit. This browser’s are in{' '}
        <a href="/receipts">your receipts</a>.
      </p>
      {opening && (
        <Dialog title="Open a dispute" onClose={close}>
          <Form submit="Open the dispute" onSubmit={open}>
            <div class="fields">
              <Choice label="Whose score" name="against" options={presenter.names(view).map(name => [name, name])} />
              <Field label="It should be" name="claimed" type="number" min={0} placeholder="Optional" />
              {frames && <Field label="Frame" name="frame" type="number" min={1} max={frames} placeholder="Optional" />}
            </div>
            <Field label="What is wrong" name="reason" required />
            <Field
              label="Your name"
              name="by"
              required
              readOnly={!official}
              defaultValue={seat?.player ?? ownName.value}
            />
          </Form>
        </Dialog>
      )}
      {resolving !== undefined && (
        <Dialog title={`Resolve dispute ${resolving}`} onClose={close}>
          <p>
            This changes no score{frames && '. To do that, correct the frame on the scoreboard'}
            {view.kind === 'tetris' && ' and no result. To change who won, choose Award on the match’s page'}.
          </p>
          <Form submit="Record the ruling" onSubmit={resolve}>
            <Choice label="Ruling" name="outcome" options={rulings} />
            <Field label="Note" name="note" required />
            <Field label="Your name" name="by" required defaultValue={ownName.value} />
          </Form>
        </Dialog>
      )}
    </section>
  );
}

function Entry({ onResolve, ...dispute }: Dispute & { readonly onResolve: (() => void) | undefined }): VNode {
  const { by, against, reason, claimed, frame, status, resolvedBy, note } = dispute;
  return (
    <li class="stack tight">
      <p>
        <span class={`badge ${status === 'open' ? 'bad' : ''}`}>{capitalised(status)}</span> <strong>{by}</strong>{' '}
        disputes the score of <strong>{against}</strong>
        {frame !== undefined && ` in frame ${frame}`}
        {claimed !== undefined && `, claiming ${claimed}`}: <q>{reason}</q>
      </p>
      <Origin sender={dispute.sender} actor={dispute.actor} at={dispute.at} />
      {status !== 'open' && (
        <Origin
          reason={note}
          by={resolvedBy}
          sender={dispute.resolvedSender}
          actor={dispute.resolvedActor}
          at={dispute.resolvedAt}
        />
      )}
      {status === 'open' && onResolve && <Button onClick={onResolve}>Resolve dispute {dispute.dispute}</Button>}
    </li>
  );
}
