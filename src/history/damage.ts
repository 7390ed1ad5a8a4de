// Finds garbled lines by their hashes alone. It needs no rules, and keeps a few values for each stream, not its events.
import type { Recorded } from '../domain/history.js';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import { parseObject } from '../io/json.js';
import { rehash } from './chain.js';
import { gameIdPattern, type Page } from './line.js';
import type { StreamSource } from './loader.js';

/** How far a stream's lines have been found to follow from each other. */
export interface ChainEnd {
  readonly events: number;
  readonly hash: string;
  /** The events that the last command still lacks. */
  readonly owed: number;
}

/** A stream that cannot be believed from this revision on. */
export interface Damage {
  readonly game: string;
  readonly revision: number;
}

export const emptyChain: ChainEnd = { events: 0, hash: '', owed: 0 };
const mostNamed = 20;

/** The chain with one more line, or undefined unless that is the stream's next line as it was recorded. */
export function extend(
  end: ChainEnd,
  game: string,
  line: string,
  event: Partial<Recorded> | undefined = parseObject(line),
): ChainEnd | undefined {
  if (event?.game !== game || event.revision !== end.events || typeof event.hash !== 'string') return undefined;
  const hash = rehash(end.hash, line, event.hash);
  if (hash !== event.hash) return undefined;
  return { events: end.events + 1, hash, owed: (event.command?.events ?? end.owed) - 1 };
}

/** Follows the chains of many streams, whose lines may come interleaved. */
export class Chains {
  readonly #ends = new Map<string, ChainEnd>();
  readonly #broken = new Set<string>();

  /** Says whether the stream is sound so far. */
  add(game: string, line: string): boolean {
    const before = this.#ends.get(game) ?? emptyChain;
    const after = this.#broken.has(game) ? undefined : extend(before, game, line);
    if (!after) this.#broken.add(game);
    this.#ends.set(game, after ?? before);
    return after !== undefined;
  }

  /** Forgets the streams that have no sound line and that `source` no longer has. EventStoreDB's log keeps their last. */
  async forgetDeleted(source: StreamSource): Promise<void> {
    for (const { game, revision } of this.damaged()) {
      if (revision > 0 || (await isStored(source, game))) continue;
      this.#ends.delete(game);
      this.#broken.delete(game);
    }
  }

  endOf(game: string): ChainEnd {
    return this.#ends.get(game) ?? emptyChain;
  }

  *sound(): Iterable<[game: string, end: ChainEnd]> {
    for (const [game, end] of this.#ends) if (this.#isSound(game, end)) yield [game, end];
  }

  damaged(): Damage[] {
    const found: Damage[] = [];
    for (const [game, end] of this.#ends) if (!this.#isSound(game, end)) found.push({ game, revision: end.events });
    return found;
  }

  #isSound(game: string, { owed }: ChainEnd): boolean {
    return owed === 0 && !this.#broken.has(game);
  }
}

async function isStored(source: StreamSource, game: string): Promise<boolean> {
  // A garbled id cannot be asked for.
  if (!gameIdPattern.test(game)) return true;
  try {
    for await (const _ of source.read(game, 0)) return true;
    return false;
  } catch (error) {
    if (hasCode(error, 'store.damaged')) return true;
    throw error;
  }
}

/** Undefined for a stream that is sound, or is not there. */
export async function damageIn(game: string, pages: AsyncIterable<Page>): Promise<Damage | undefined> {
  const chains = new Chains();
  for await (const page of pages) if (!page.every(line => chains.add(game, line))) break;
  return chains.damaged()[0];
}

export function describeDamage({ game, revision }: Damage): string {
  return `Game ${game} is damaged at revision ${revision}, and was left out.`;
}

export function leftOut(damaged: readonly Damage[]): ScorebookError {
  const named = damaged.slice(0, mostNamed).map(describeDamage);
  const more = damaged.length > mostNamed ? [`So were ${damaged.length - mostNamed} more.`] : [];
  return new ScorebookError('history.damaged', [...named, ...more, 'All the rest was written.'].join(' '));
}
