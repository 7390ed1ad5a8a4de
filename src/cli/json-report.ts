import { isSkipped, type Skipped } from '../audit/report.js';
import { failureOf } from './failures.js';
import type { Output } from './output.js';
import { printableJson } from './printable.js';

/** A finished report's entries, as they would have come while it was made. */
export async function* entriesOf<Game>(report: {
  readonly games: readonly Game[];
  readonly skipped: readonly Skipped[];
}): AsyncIterable<Game | Skipped> {
  yield* report.games;
  yield* report.skipped;
}

/**
 * Writes `{games, skipped, ok}` a game at a time, which is why the `outcome` comes last. A failure part of the way through
 * still leaves valid JSON, with an `error` in it.
 */
export async function writeReport<Game extends object>(
  out: Output,
  entries: AsyncIterable<Game | Skipped>,
  outcome: () => { readonly ok: boolean },
  more: object = {},
): Promise<void> {
  const skipped: Skipped[] = [];
  let begun = false;
  const end = (verdict: object): Promise<void> =>
    out.write(`${begun ? '' : '{"games":['}],${printableJson({ skipped, ...more, ...verdict }).slice(1)}\n`);
  try {
    for await (const entry of entries) {
      if (isSkipped(entry)) {
        skipped.push(entry);
        continue;
      }
      await out.write((begun ? ',' : '{"games":[') + printableJson(entry));
      begun = true;
    }
  } catch (error) {
    const { code, message } = failureOf(error);
    if (begun) await end({ ok: false, error: { code, message } });
    throw error;
  }
  await end(outcome());
}
