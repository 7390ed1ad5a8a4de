import type { History } from '../../audit/history.js';
import type { Recorded } from '../../domain/history.js';
import type { TetrisEvent } from '../../domain/tetris/events.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { ExportFormat } from '../../files/export-formats.js';
import { pack } from '../../files/packed/file.js';
import type { StreamType } from '../../games/stream-types.js';
import { describeDamage } from '../../history/damage.js';
import { formatHistory } from '../../history/file.js';
import { categoryOf } from '../../history/streams.js';
import { beginsBowling } from '../../projections/bowling/projection.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import type { FileResult } from '../../runtime/operation.js';
import { yielding } from '../../runtime/yielding.js';
import type { GameQueries } from '../games/game-queries.js';
import type { Part, Scope, Scopes } from '../scopes.js';

export const fileTypes = {
  history: { type: 'application/x-ndjson; charset=utf-8', extension: 'jsonl' },
  csv: { type: 'text/csv; charset=utf-8', extension: 'csv' },
  fumen: { type: 'text/plain; charset=utf-8', extension: 'txt' },
  packed: { type: 'application/octet-stream', extension: 'sbk' },
};

const formatsOf: Record<Scope['kind'], readonly ExportFormat[]> = {
  game: ['history', 'csv', 'fumen', 'packed'],
  series: ['history', 'csv', 'packed'],
  league: ['history', 'packed'],
  store: ['history', 'csv'],
};

const mostGapsTold = 5;

/** A scope as a file. */
export class Exports {
  constructor(
    private readonly types: readonly StreamType[],
    private readonly scopes: Scopes,
    private readonly queries: GameQueries,
  ) {}

  /** `name` is the file's, without its extension. `player` says whose game a fumen shows. */
  async file(scope: Scope, name: string, format: ExportFormat, player?: string): Promise<FileResult> {
    const allowed = formatsOf[scope.kind];
    if (!allowed.includes(format)) {
      throw wrongFormat(`A ${scope.kind} exports as ${allowed.join(' or ')}, and not as ${format}.`);
    }
    const { type, extension } = fileTypes[format];
    const file = { name: `${name}.${extension}`, type, warnings: warningsOn(scope) };
    if (format === 'history') return { ...file, pieces: this.history(scope) };
    if (format === 'packed') return { ...file, pieces: [await pack(this.types, this.#histories(scope))] };

    const game = scope.kind === 'store' ? undefined : scope.parts[0].game;
    if (game !== undefined) await this.#requireKind(game, format);
    if (format === 'csv' || game === undefined) {
      const { formatSheet } = await import('../../files/sheets/export.js');
      return { ...file, pieces: formatSheet(this.#bowlingViews(scope)) };
    }
    const events: Recorded[] = [];
    for await (const page of this.queries.history(game)) events.push(...page);
    const { formatFumen } = await import('../../files/fumen.js');
    const { fumen, warnings } = formatFumen(events as Recorded<TetrisEvent>[], player);
    return { ...file, pieces: [`${fumen}\n`], warnings };
  }

  /** The lines of each stream in turn, as they are stored. */
  async *history(scope: Scope, after?: number): AsyncIterable<string> {
    for await (const part of this.#parts(scope)) {
      for await (const page of this.scopes.linesOf(part, after)) yield formatHistory(page);
    }
  }

  async *#histories(scope: Scope): AsyncIterable<History> {
    for await (const part of this.#parts(scope)) yield { game: part.game, pages: this.scopes.linesOf(part) };
  }

  /** Between two games of many, play must get a turn, and SQLite's driver frees its memory only then. */
  #parts(scope: Scope): AsyncIterable<Part> {
    return scope.kind === 'game' && scope.parts.length === 1
      ? this.scopes.partsOf(scope)
      : yielding(this.scopes.partsOf(scope));
  }

  async #requireKind(game: string, format: 'csv' | 'fumen'): Promise<void> {
    const [holds, { kind }] = [format === 'csv' ? 'bowling' : 'tetris', await this.queries.view(game, 0)];
    if (kind !== holds) throw wrongFormat(`The ${format} format holds ${holds}, but game ${game} is ${kind}.`);
  }

  /** A sheet of several games leaves out the abandoned ones, which count for nothing. */
  async *#bowlingViews(scope: Scope): AsyncIterable<BowlingView> {
    for await (const { game, revision } of this.#parts(scope)) {
      for await (const [first] of categoryOf(game) === 'game' ? this.queries.history(game) : []) {
        const view = beginsBowling(first) ? await this.queries.view(game, revision) : undefined;
        if (view && (view.status !== 'abandoned' || scope.kind === 'game')) yield view as BowlingView;
        break;
      }
    }
  }
}

export function warningsOn(scope: Scope): string[] {
  const { damaged = [], gaps = [] } = scope.kind === 'store' ? {} : scope;
  const more = gaps.length > mostGapsTold ? [`${gaps.length - mostGapsTold} more are left out.`] : [];
  return [...damaged.map(describeDamage), ...gaps.slice(0, mostGapsTold).map(({ message }) => message), ...more];
}

function wrongFormat(message: string): ScorebookError {
  return new ScorebookError('export.wrong-format', message);
}
