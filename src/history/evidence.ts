import { ScorebookError } from '../errors/scorebook-error.js';
import type { Input } from '../io/source.js';
import { parseObject } from '../io/json.js';

/** A league's receipt is one line, with about 120 characters for each of up to 260,000 games. */
export const longestLine = 32_000_000;

/** What a history file holds beside its events. */
export interface Enclosures {
  /** Text with a receipt on each line, or the one receipt that is all of the file, however it was wrapped. */
  readonly receipts: string;
  /** Whether there are receipts and no events. */
  readonly alone: boolean;
  /** How often each game begins, if it does so more than once. */
  readonly repeated: ReadonlyMap<string, number>;
}

export function holdsReceipt(line: string): boolean {
  if (!line.includes('"signature"')) return false;
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === 'object' && value !== null && 'signature' in value && !('type' in value);
  } catch {
    return false;
  }
}

/** Receipts may stand anywhere among the events, so they take a pass of their own. */
export async function enclosuresOf(input: Input): Promise<Enclosures> {
  const receipts: string[] = [];
  const [begun, repeated] = [new Set<string>(), new Map<string, number>()];
  // The file's text, kept until an event or its size shows that it is not one receipt wrapped over several lines.
  let whole: string | undefined = '';
  for await (const batch of (await input.text()).lines(line => tooLong(input, line), longestLine)) {
    for (const line of batch) {
      if (holdsReceipt(line)) receipts.push(line);
      const game = gameBegunIn(line);
      if (game !== undefined && begun.has(game)) repeated.set(game, (repeated.get(game) ?? 1) + 1);
      else if (game !== undefined) begun.add(game);
      if (whole !== undefined) whole = /"data"\s*:\s*\{/.test(line) ? undefined : `${whole}${line}\n`;
    }
    if (whole !== undefined && whole.length > 2 * longestLine) whole = undefined;
  }
  if (whole?.replaceAll('\n', '').includes('"signature"')) return { receipts: whole, alone: true, repeated };
  return { receipts: receipts.join('\n'), alone: false, repeated };
}

function gameBegunIn(line: string): string | undefined {
  if (!/"revision"\s*:\s*0\b/.test(line)) return undefined;
  const { game, revision, type }: Partial<Record<string, unknown>> = { ...parseObject(line) };
  return revision === 0 && type !== undefined && typeof game === 'string' ? game : undefined;
}

export function tooLong({ name }: Input, line: number): ScorebookError {
  return new ScorebookError('history.unreadable', `${name}: line ${line} is far too long to be an event.`);
}
