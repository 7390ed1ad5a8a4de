import pLimit from 'p-limit';
import type { VNode } from 'preact';
import { stringify } from 'safe-stable-stringify';
import type { AnyReceipt } from '../../audit/report.js';
import { save } from '../browser/download-link.js';
import { tokenToRead } from '../browser/links.js';
import { client } from '../browser/server.js';
import { keeper } from '../keeper/keeping.js';
import type { Kept } from '../keeper/shelf.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';

interface Props {
  /** A game, or the stream of a league that this browser keeps. */
  readonly game: string;
  /** The games of its series, if all of them are to be saved. */
  readonly series?: readonly string[];
}

const fetchesAtOnce = 2;

/** Saves histories with the server's receipt for them, and with what this browser kept. */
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

/** After an alarm the file holds both versions, the kept one first. */
async function saveEvidence({ game, series }: Props): Promise<void> {
  const kept = (series ?? [game]).flatMap(each => keeper.shelf.get(each) ?? []);
  const own = await Promise.all(kept.map(async each => (each.alarm ? textOf(each) : formatReceipts([each.receipt]))));
  const [token, league] = [tokenToRead(game), kept[0]?.league];
  const asked = series
    ? client.seriesEvidence(game, { token })
    : league === undefined
      ? client.evidence(game, { token })
      : // A league that has lost a game has no receipt to give.
        client.leagues.evidence(league, { token }).catch(() => client.evidence(game, { token }));
  const present = await asked.catch((error: unknown) => {
    // What was kept is worth saving whatever has become of the server.
    if (kept.some(({ alarm }) => alarm)) return '';
    throw error;
  });
  const name = `evidence-${series ? 'series-' : ''}${game}.jsonl`;
  if (kept.some(({ alarm }) => alarm)) save(name, own.join('') + present);
  else save(name, present + own.filter(receipt => !present.endsWith(receipt)).join(''));
}

/** Every receipt with its history. The server gives a history that was too long to keep. */
export async function saveEverything(): Promise<void> {
  const texts = await pLimit(fetchesAtOnce).map(keeper.shelf.all(), async kept => {
    const { game, revision } = kept.receipt;
    const copy = await keeper.copyOf(game);
    const isWhole = (copy?.histories.get(game)?.length ?? 0) > revision;
    const fetched = isWhole
      ? ''
      : await client.export(game, { token: tokenToRead(game), members: false }).catch(() => '');
    return fetched + (await textOf(kept));
  });
  save('my-receipts.jsonl', texts.join(''));
}

async function textOf({ receipt }: Kept): Promise<string> {
  const copy = await keeper.copyOf(receipt.game);
  const lines = [...(copy?.histories.values() ?? [])].flat().map(line => `${line}\n`);
  return lines.join('') + formatReceipts(copy?.receipt ? [receipt, copy.receipt] : [receipt]);
}

export function formatReceipts(receipts: readonly AnyReceipt[]): string {
  return receipts.map(receipt => `${stringify(receipt)}\n`).join('');
}
