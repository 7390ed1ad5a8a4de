import { scoreOf } from '../domain/bowling/scoring.js';
import { settingsFrom } from '../domain/bowling/settings.js';
import type { SheetGame } from '../formats/sheet/game.js';
import type { Parts } from './parts.js';
import { candidateOf, contentOf } from './sheet-likeness.js';
import type { SheetWriter } from './sheet-writer.js';

interface Summary {
  readonly content: string;
  /** Its bowler and date. */
  readonly whose: string;
}

const pageSize = 5000;
/** How many stored games with one score are kept for comparing. */
const mostCompared = 50;

/**
 * A row whose name or date was mended has a new identity, and becomes a new game. Only a person can tell that from two
 * games with the same balls, so this finds the stored game that no row has claimed, and says what to do about it.
 */
export class LookAlikes {
  #index: Promise<Map<number, string[]>> | undefined;
  readonly #summaries = new Map<string, Promise<Summary | undefined>>();

  constructor(
    private readonly parts: Parts,
    private readonly writer: SheetWriter,
  ) {}

  async warningsFor(row: SheetGame): Promise<string[]> {
    if (row.frames.length === 0 || row.exportedFrom) return [];
    const index = await (this.#index ??= this.#unusedGames());
    const score = scoreOf(row.frames, settingsFrom(row.settings));

    for (const game of index.get(score) ?? []) {
      const stored = this.writer.slots.isUsed(game) ? undefined : await this.#read(game);
      if (stored?.content !== contentOf(row)) continue;
      const { whose } = stored;
      return [`Game ${game} (${whose}) has the same balls. If this row was that game, abandon it, or it counts twice.`];
    }
    return [];
  }

  #read(game: string): Promise<Summary | undefined> {
    const summary =
      this.#summaries.get(game) ??
      this.writer.read(game).then(([stored]) => {
        if (!stored) return undefined;
        return {
          content: candidateOf(stored).content,
          whose: `${stored.line.name}, ${stored.settings.playedOn ?? 'no date'}`,
        };
      });
    this.#summaries.set(game, summary);
    return summary;
  }

  /** By score, the newest first. */
  async #unusedGames(): Promise<Map<number, string[]>> {
    const readModels = await this.parts.readModels.get();
    const index = new Map<number, string[]>();
    let after: string | undefined;
    do {
      const page = await readModels.list({ kind: 'bowling', status: 'over', limit: pageSize, after });
      for (const { game, players } of page) {
        const [only, other] = players;
        if (!only || other || this.writer.slots.isUsed(game)) continue;
        const games = index.get(only.score) ?? [];
        if (games.length < mostCompared) index.set(only.score, [...games, game]);
      }
      after = page[pageSize - 1]?.game;
    } while (after);
    return index;
  }
}
