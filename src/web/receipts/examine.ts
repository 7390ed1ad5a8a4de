import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { stringify } from 'safe-stable-stringify';
import type { Receipt } from '../../audit/report.js';
import { parseJson } from '../../client/http.js';
import { connect } from '../../client/index.js';
import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { holdsReceipt } from '../../history/evidence.js';

// The browser's own cryptography is missing on plain HTTP, which is what a bowling centre's network has.

export type Alarm = 'rewritten' | 'cut' | 'gone';

export interface Task {
  readonly origin: string;
  readonly token?: string | undefined;
  readonly game: string;
  readonly kept: Receipt | undefined;
  /** Whether to check the whole history, or only that what is new follows on from the kept receipt. */
  readonly whole: boolean;
  /**
   * Whether to take the word of a server that has run without a break that its new receipt follows on. To send every
   * event of a match to everyone who watches it would slow the play.
   */
  readonly brief?: boolean;
}

export interface Result {
  readonly alarm?: Alarm;
  /** Why the game could not be checked, or not to its end. */
  readonly failure?: string;
  /** The server's receipt, if it is truly signed and vouches for all that the kept one does. */
  readonly latest?: Receipt;
}

const unsigned = 'The server gave no valid receipt for the game as it stands.';

/** Holds a server's history against a kept receipt. Unless brief, it believes no hash that it has not computed. */
export async function examine(task: Task): Promise<Result> {
  const { origin, game, kept, whole } = task;
  const signed = task.brief && !whole ? kept?.hash : undefined;
  const server = connect(origin, { token: task.token });
  try {
    if (!kept) {
      const latest = genuine(JSON.stringify(await server.receipt(game)), game);
      return latest ? { latest } : { failure: unsigned };
    }

    const after = whole ? -1 : kept.revision;
    const lines = (await server.evidence(game, { after, signed })).split('\n').filter(Boolean);
    // A guest network's sign-in page, say.
    if (!lines.some(parseJson)) return { failure: 'What came back is not a history.' };
    const offered = holdsReceipt(lines.at(-1) ?? '') ? genuine(lines.pop(), game) : undefined;
    const hashes = chain(whole ? '' : kept.hash, lines);
    const hashAt = (revision: number): string | undefined => hashes[revision - after];
    const vouched = signed && lines.length === 0 && offered && offered.revision > kept.revision;
    const follows =
      vouched || (offered && offered.revision >= kept.revision && hashAt(offered.revision) === offered.hash);

    if (!whole) return follows ? { latest: offered } : await examine({ ...task, whole: true });
    if (lines.length <= kept.revision) return { alarm: 'cut' };
    if (hashAt(kept.revision) !== kept.hash) return { alarm: 'rewritten' };
    return follows ? { latest: offered } : { failure: unsigned };
  } catch (error) {
    return kept && hasCode(error, 'game.unknown') ? { alarm: 'gone' } : { failure: messageOf(error) };
  }
}

/** `start`, and then the hash of each line, as far as the chain holds. */
function chain(start: string, lines: readonly string[]): string[] {
  const hashes = [start];
  for (const line of lines) {
    const { hash, ...event }: { hash?: unknown } = parseJson(line) ?? {};
    const computed = bytesToHex(sha256(utf8ToBytes(`${hashes.at(-1)}${stringify(event)}`)));
    if (computed !== hash) break;
    hashes.push(computed);
  }
  return hashes;
}

/** A receipt that was not signed would be worth nothing when it is needed. */
function genuine(text: string | undefined, game: string): Receipt | undefined {
  try {
    const receipt = JSON.parse(text ?? '') as Receipt;
    const { signature, ...statement } = receipt;
    const signed = ed25519.verify(hexToBytes(signature), utf8ToBytes(stringify(statement)), hexToBytes(receipt.key));
    return signed && receipt.game === game ? receipt : undefined;
  } catch {
    return undefined;
  }
}
