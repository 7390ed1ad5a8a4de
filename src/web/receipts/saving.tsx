import type { VNode } from 'preact';
import { stringify } from 'safe-stable-stringify';
import type { Receipt } from '../../audit/report.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { save } from '../shell/download-link.js';
import { tokenToRead } from '../shell/links.js';
import { client } from '../shell/server.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { keeper } from './keeping.js';

interface Props {
  readonly game: string;
  /** The games of its series, if all of them are to be saved. */
  readonly series?: readonly string[];
}

/** Saves histories with the server's receipt for them, and with those that this browser kept. */
export function SaveEvidence(props: Props): VNode {
  const { run, busy, error } = useAction();
  return (
    <>
      <Button icon="download" disabled={busy} onClick={() => run(() => saveEvidence(props))}>
        {props.series ? 'Save it for the whole series' : 'Save the evidence'}
      </Button>
      <Problem error={error} />
    </>
  );
}

async function saveEvidence({ game, series }: Props): Promise<void> {
  const kept = (series ?? [game]).flatMap(each => keeper.shelf.get(each)?.receipt ?? []);
  const token = tokenToRead(game);
  const text = await (series ? client.seriesEvidence(game, { token }) : client.evidence(game, { token })).catch(
    (error: unknown) => {
      if (kept.length > 0 && hasCode(error, 'game.unknown')) return '';
      throw error;
    },
  );
  const own = formatReceipts(kept);
  save(`evidence-${series ? 'series-' : ''}${game}.jsonl`, text.endsWith(own) ? text : text + own);
}

export function formatReceipts(receipts: readonly Receipt[]): string {
  return receipts.map(receipt => `${stringify(receipt)}\n`).join('');
}
