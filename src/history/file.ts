import { ScorebookError } from '../errors/scorebook-error.js';
import { canonical } from './chain.js';
import { holdsReceipt, longestLine, tooLong } from './evidence.js';
import type { Page } from './line.js';
import { isNestedTooDeeply } from '../io/json.js';
import type { Input } from '../io/source.js';
import { mistakenFor } from '../io/file-kinds.js';

const longestEvent = 100_000;

/** One game of a history file, as canonical lines. Whether they can be believed is for the audit to say. */
export interface FiledHistory {
  readonly game: string;
  readonly lines: readonly string[];
}

export function formatHistory(page: Page): string {
  return `${page.join('\n')}\n`;
}

/** Tells a history from a score sheet, even when its first line is garbled. */
export async function isHistory(input: Input): Promise<boolean> {
  return /^\s*\{|"hash":\s*"[0-9a-f]{64}"/.test((await input.text()).start);
}

/**
 * The games of a history file, one after another, holding only one at a time. A game that begins again
 * is another version of it. Receipts are passed over.
 */
export async function* parseHistories(input: Input): AsyncIterable<FiledHistory> {
  let current: { game: string; lines: string[] } | undefined;
  let number = 0;
  const file = await input.text();
  const mistake = mistakenFor(file);
  if (mistake) throw new ScorebookError('history.unreadable', `${input.name} cannot be read as a history. ${mistake}`);
  for await (const batch of file.lines(line => tooLong(input, line), longestLine)) {
    for (const text of batch) {
      number += 1;
      if (text.trim() === '' || holdsReceipt(text)) continue;
      if (text.length > longestEvent) throw tooLong(input, number);
      const event = parseLine(text, input, number);
      // A feed adds `kind` to each event, and it is no part of the history.
      delete event.kind;
      if (event.game !== current?.game || event.revision === 0) {
        if (current) yield current;
        current = { game: event.game, lines: [] };
      }
      current.lines.push(canonical(event));
    }
  }
  if (!current) throw new ScorebookError('history.unreadable', `${input.name} holds receipts, but no history.`);
  yield current;
}

function parseLine(
  text: string,
  input: Input,
  number: number,
): { readonly game: string; readonly revision?: unknown; kind?: unknown } {
  let event: unknown;
  try {
    event = JSON.parse(text);
  } catch {
    throw unreadable(input, number, text.trimEnd().endsWith('}') ? 'is garbled: it is not JSON' : 'is cut short');
  }
  if (typeof event !== 'object' || event === null || !('game' in event) || typeof event.game !== 'string') {
    throw unreadable(input, number, 'is not an event: it names no game');
  }
  if (isNestedTooDeeply(event)) throw unreadable(input, number, 'is not an event: it is nested too deeply');
  return event as { readonly game: string };
}

function unreadable(input: Input, line: number, why: string): ScorebookError {
  return new ScorebookError('history.unreadable', `${input.name}: line ${line} ${why}.`);
}
