import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameView } from '../../projections/projection.js';
import { gamePath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { useSeries } from '../series/context.js';
import { SeriesTable } from '../series/table.js';
import { setHeadline } from '../series/wording.js';
import { Button } from '../ui/button.js';
import { CopyField } from '../ui/copy-field.js';
import { Dialog } from '../ui/dialog.js';
import { Icon } from '../ui/icon.js';
import { Loading, Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { usePresenter } from './presenter.js';

interface Props {
  readonly view: GameView;
  readonly detail?: string;
  /** The way to play again. */
  readonly children?: ComponentChildren;
}

/** How a game ended, and what can be done next. */
export function Outcome({ view, detail, children }: Props): VNode {
  const { game } = view;
  const headline = usePresenter().headline(view);
  const ofSet = setHeadline(useSeries(), game);
  const [showing, setShowing] = useState(false);
  return (
    <>
      <section class="outcome card" aria-label="Result">
        <Icon name="trophy" />
        <div>
          <h2>{ofSet ?? headline}</h2>
          {ofSet && <p>This round: {headline}.</p>}
          {detail && <p class="quiet small">{detail}</p>}
        </div>
        <div class="row">
          {children}
          <a class="button" href={`${gamePath(game, 'replay')}?at=0`}>
            <Icon name="play" /> Watch the replay
          </a>
          <Button icon="file" onClick={() => setShowing(true)}>
            Receipt
          </Button>
        </div>
        {showing && <ReceiptDialog game={game} onClose={() => setShowing(false)} />}
      </section>
      <SeriesTable game={game} kind={view.kind} />
    </>
  );
}

function ReceiptDialog({ game, onClose }: { readonly game: string; readonly onClose: () => void }): VNode {
  const { value: receipt, error } = useLatest(() => client.receipt(game), [game]);
  return (
    <Dialog title="Signed receipt" onClose={onClose}>
      <p>Keep a copy. If this game’s history is ever rewritten, an audit with the receipt will show it.</p>
      <Problem error={error} />
      {!receipt && !error && <Loading what="the receipt" />}
      {receipt && (
        <>
          <dl class="receipt">
            {[...Object.entries(receipt.scores), ['Revision', receipt.revision], ['Hash', receipt.hash]].map(
              ([term, value], index) => (
                <div key={index}>
                  <dt>{term}</dt>
                  <dd>{value}</dd>
                </div>
              ),
            )}
          </dl>
          <CopyField label="Receipt" text={JSON.stringify(receipt)} />
        </>
      )}
    </Dialog>
  );
}
