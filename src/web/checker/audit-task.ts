// The audit as the worker runs it. The checks are those of Node. This only gathers the histories and counts the work.
import { auditChainOnly, lacksRules } from '../../audit/chain-only.js';
import { auditHistory } from '../../audit/history.js';
import type { Others } from '../../audit/predecessor.js';
import { parseReceipts, pinsOf } from '../../audit/receipt.js';
import type { AuditReport } from '../../audit/report.js';
import type { Recorded } from '../../domain/history.js';
import { unpacked } from '../../files/packed/unpack.js';
import { builtIn } from '../../games/stream-types.js';
import { parseObject } from '../../io/json.js';
import { enclosuresOf, holdsReceipt } from '../../history/evidence.js';
import type { Page } from '../../history/line.js';
import { auditVersions, gatherAudits, parseInquiry, type AuditOptions } from '../../services/proof/auditing.js';
import { othersIn } from '../../services/proof/filed-others.js';
import { versionsIn, type FiledVersion } from '../../services/proof/filed-versions.js';
import { blobInput } from './blob-input.js';

export interface AuditTask extends AuditOptions {
  /** A history, a packed file or evidence. */
  readonly file?: Blob | undefined;
  /** The evidence of stored games, by the ids that were asked for. Its lines are taken as they are stored. */
  readonly served?: ReadonlyMap<string, Blob>;
  /** The histories of the games that those follow. Only the links to them are checked. */
  readonly predecessors?: ReadonlyMap<string, Blob>;
  /** The receipts that this browser kept, one on each line. */
  readonly kept?: string;
  /** The key that is trusted unless `key` is given. Another signer is then unknown, and no finding. */
  readonly ownKey?: string | undefined;
  /** The one game that the claims are about. */
  readonly claimsOn?: string | undefined;
}

export async function audit(task: AuditTask, onProgress: (share: number) => void): Promise<AuditReport> {
  const input = task.file && (await unpacked(builtIn, blobInput(task.file)));
  const enclosures = input && (await enclosuresOf(input));
  const [served, predecessors] = [await linesOf(task.served), await linesOf(task.predecessors)];
  const receipts = [...served.values()].flatMap(lines => (holdsReceipt(lines.at(-1) ?? '') ? lines.splice(-1) : []));
  const enclosed = [enclosures?.receipts ?? '', ...receipts, task.kept ?? ''].join('\n').trim();
  const inquiry = parseInquiry(task, enclosed, { own: task.ownKey });

  async function* versions(): AsyncIterable<FiledVersion> {
    for (const [game, lines] of served) yield { game, lines };
    if (input && enclosures && !enclosures.alone) yield* versionsIn(input, enclosures);
  }
  const inFile = input && othersIn(input);
  const others: Others = async (game, revision) => {
    const lines = served.get(game) ?? predecessors.get(game);
    return lines ? (parseObject(lines[revision] ?? '') as Recorded | undefined) : inFile?.(game, revision);
  };

  const size = [...(task.served?.values() ?? [])].reduce((sum, blob) => sum + blob.size, input?.size ?? 0);
  let done = 0;
  async function* counted(pages: AsyncIterable<Page> | Iterable<Page>): AsyncIterable<Page> {
    for await (const page of pages) {
      yield page;
      for (const line of page) done += line.length + 1;
      onProgress(done / size);
    }
  }
  return gatherAudits(
    auditVersions(builtIn, { versions, others }, inquiry, (version, questions) => {
      const history = { ...version, pages: counted(version.pages) };
      if (lacksRules(builtIn, version.lines)) return auditChainOnly(history, questions);
      const isClaimed = (task.claimsOn ?? version.game) === version.game;
      return auditHistory(builtIn, history, isClaimed ? questions : { ...questions, claims: undefined });
    }),
  );
}

async function linesOf(blobs: ReadonlyMap<string, Blob> = new Map()): Promise<Map<string, string[]>> {
  const all = new Map<string, string[]>();
  for (const [game, blob] of blobs) all.set(game, (await blob.text()).replace(/\n$/, '').split('\n'));
  return all;
}

/** What a receipt is about: one league, or else these games. */
export interface Covered {
  readonly league: string | undefined;
  readonly games: readonly string[];
}

export async function coveredBy({ receipts }: { readonly receipts: string }): Promise<Covered[]> {
  return parseReceipts(receipts).map(receipt => ({
    league: 'games' in receipt && receipt.kind === 'league' ? receipt.name : undefined,
    games: pinsOf(receipt).map(({ game }) => game),
  }));
}
