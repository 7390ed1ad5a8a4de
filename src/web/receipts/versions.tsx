import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Departure } from '../../audit/versions.js';
import type { ScoreChange } from '../../projections/changes.js';
import { projections } from '../../client/projections.js';
import { parsePage } from '../../history/line.js';
import { foldEvents } from '../../history/fold.js';
import { snapshotFold, viewOf } from '../../projections/project.js';
import type { GameView } from '../../projections/projection.js';
import { client } from '../browser/server.js';
import { Presenting } from '../game/presenter.js';
import { keeper } from '../keeper/keeping.js';
import { presenterOf } from '../kinds/kinds.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Loading, Problem } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { useLatest } from '../ui/use-latest.js';

const detailsAtFirst = 6;

interface Props {
  /** The game or league under which the copy is kept. */
  readonly subject: string;
  readonly departure: Departure;
}

/** What a history has lost or changed, with the version that was kept beside the server's. */
export function Versions({ subject, departure }: Props): VNode {
  const { game, how, summary, details, scores } = departure;
  const [isComparing, setComparing] = useState(false);
  const [isAllShown, setAllShown] = useState(false);
  const shown = isAllShown ? details : details.slice(0, detailsAtFirst);
  return (
    <div class="stack tight departure">
      <p>
        <strong>{summary}</strong>
      </p>
      {shown.length > 0 && (
        <ul class="small">
          {shown.map((detail, index) => (
            <li key={index}>{detail}</li>
          ))}
        </ul>
      )}
      {scores.length > 0 && how !== 'gone' && (
        <Table<ScoreChange>
          label="Scores in both versions"
          rows={scores}
          heading={['Score', ({ name }) => name]}
          columns={[
            ['You saw', ({ was }) => was],
            ['Now', ({ now }) => now],
          ]}
        />
      )}
      {details.length > 0 && (
        <div class="row">
          {shown.length < details.length && <Button onClick={() => setAllShown(true)}>List them all</Button>}
          {scores.length > 0 && <Button onClick={() => setComparing(true)}>Compare both versions</Button>}
        </div>
      )}
      {isComparing && (
        <Dialog title="Both versions" onClose={() => setComparing(false)}>
          <div class="versions">
            <Version title="As you saw it" load={() => keptView(subject, game)} />
            <Version title="On the server" load={() => client.view(game)} />
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Version({ title, load }: { readonly title: string; readonly load: () => Promise<GameView> }): VNode {
  const { value: view, error } = useLatest(load, []);
  const presenter = view && presenterOf(view.kind);
  return (
    <section class="stack tight" aria-label={title}>
      <h3>{title}</h3>
      {view && presenter && (
        <Presenting value={presenter}>
          <presenter.Board view={view} />
        </Presenting>
      )}
      {!view && !error && <Loading what="the game" />}
      <Problem error={error} />
    </section>
  );
}

async function keptView(subject: string, game: string): Promise<GameView> {
  const lines = (await keeper.copyOf(subject))?.histories.get(game) ?? [];
  const snapshot = foldEvents(snapshotFold(projections), parsePage(lines, game, 0));
  if (!snapshot) throw new Error('This browser no longer has the history, only its receipt.');
  return viewOf(snapshot);
}
