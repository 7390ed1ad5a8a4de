import pLimit from 'p-limit';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { gamePath, leaguePath, useTitle } from '../browser/navigation.js';
import { mostCharacters } from '../keeper/copies.js';
import { keeper, useKeeper } from '../keeper/keeping.js';
import { mostKept, type Kept } from '../keeper/shelf.js';
import { Button } from '../ui/button.js';
import { CopyField } from '../ui/copy-field.js';
import { Dialog } from '../ui/dialog.js';
import { Blank, Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { capitalised, formatMoment } from '../ui/wording.js';
import { Banner, countKept, describeAlarm, scoresOf } from './alarms.js';
import { erasesStorage, erasureWarning } from './erasure.js';
import { saveEverything, SaveEvidence } from './saving.js';

const checksAtOnce = 2;

export function ReceiptsPage(): VNode {
  const { shelf, progress, trustedKey, serverKey = '', keyChanged, saves } = useKeeper();
  const [forgetting, setForgetting] = useState<Kept>();
  const { run, busy } = useAction();
  const saving = useAction();
  const all = shelf.all();
  const checkAll = (): void => run(() => pLimit(checksAtOnce).map(all, ({ receipt }) => keeper.check(receipt.game)));
  useTitle('My receipts');
  useEffect(checkAll, []);

  const holding = all.filter(({ receipt, alarm }) => !alarm && progress.get(receipt.game) === 'checked').length;
  return (
    <div class="stack">
      <header class="game-header">
        <div class="game-title">
          <h1>My receipts</h1>
          <p class="quiet small" role="status">
            {busy ? 'Checking…' : all.length > 0 && `${holding} of ${countKept(all)} as signed`}
          </p>
        </div>
        <div class="row">
          <Button icon="check" disabled={busy || all.length === 0} onClick={checkAll}>
            Check them all
          </Button>
          <Button icon="download" disabled={saving.busy || all.length === 0} onClick={() => saving.run(saveEverything)}>
            Save as a file
          </Button>
        </div>
      </header>
      {keyChanged && (
        <Banner headline="This server’s key has changed">
          <p>
            Its key is now <code>{serverKey}</code>. Ask its owner why, and compare the key with theirs. Your receipts
            under the old key stay good.
          </p>
          <Button onClick={() => trustedKey.next(serverKey)}>Trust the new key</Button>
        </Banner>
      )}
      <Problem error={saving.error} />
      {erasesStorage && <p class="notice caution">{erasureWarning}</p>}
      {!saves && (
        <p class="notice caution">This browser refuses to store receipts. Save them as a file before you leave.</p>
      )}
      <section class="card">
        {all.length === 0 && (
          <Blank icon="file" title="No receipts yet">
            <p>Play, score or watch a game, or open a league, and this browser keeps it with the server’s signature.</p>
          </Blank>
        )}
        <ol class="records" aria-label="Receipts">
          {all.map(kept => (
            <Entry key={kept.receipt.game} kept={kept} onForget={() => setForgetting(kept)} />
          ))}
        </ol>
      </section>
      <section class="card stack tight">
        <h2>The key that this browser trusts</h2>
        {trustedKey.value && <CopyField label="Trusted key" text={trustedKey.value} />}
        <p class="quiet small">
          This browser keeps its latest {mostKept} receipts, and {mostCharacters / 1e6} MB of their histories, for this
          address only. The page’s code comes from the server, so for a check that owes it nothing, save them as a file
          and give that to <code>scorebook audit</code> or to a verifier of your own, with this key.
        </p>
      </section>
      {forgetting && <Forget kept={forgetting} onClose={() => setForgetting(undefined)} />}
    </div>
  );
}

function Entry({ kept, onForget }: { readonly kept: Kept; readonly onForget: () => void }): VNode {
  const { receipt, title, at, alarm, league } = kept;
  const state = keeper.progress.get(receipt.game);
  const [tone, word] = alarm
    ? ['bad', capitalised(alarm)]
    : state === 'checked'
      ? ['good', 'As signed']
      : [typeof state === 'object' ? 'caution' : '', state === 'checking' ? 'Checking…' : 'Not checked'];
  return (
    <li class="kept">
      <div class="stack tight">
        <p>
          <span class={`badge ${tone}`}>{word}</span>{' '}
          <a href={league ? leaguePath(league) : gamePath(receipt.game)}>{title}</a>
        </p>
        <p class="quiet small">
          {alarm
            ? describeAlarm(kept, alarm)
            : `${league ? 'The league and its games' : scoresOf(kept)} · ${formatMoment(at)}`}
          {typeof state === 'object' && ` ${state.failure}`}
        </p>
        {alarm && <SaveEvidence game={receipt.game} />}
      </div>
      <Button icon="close" look="plain" label={`Forget the receipt of ${title}`} onClick={onForget} />
    </li>
  );
}

function Forget({ kept, onClose }: { readonly kept: Kept; readonly onClose: () => void }): VNode {
  const forget = (): void => {
    keeper.forget(kept.receipt.game);
    onClose();
  };
  return (
    <Dialog title="Forget this receipt?" onClose={onClose}>
      <p>
        Unless you have saved it, you can no longer show{' '}
        {kept.league ? `how ${kept.title} stood` : `that ${kept.title} stood at ${scoresOf(kept)}`}.
      </p>
      <Button look="primary" onClick={forget}>
        Forget it
      </Button>
    </Dialog>
  );
}
