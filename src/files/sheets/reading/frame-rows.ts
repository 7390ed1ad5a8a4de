import { isSkipped, type Skipped } from '../../../audit/report.js';
import { comparable, parseWhole, quote } from './cells.js';
import type { Entry, WrittenFrame } from './entries.js';
import type { Fault } from './fault.js';

/** A game's entry, which its rows fill in. */
interface OpenGame extends Entry {
  readonly key: string;
  readonly frames: WrittenFrame[];
  readonly warnings: string[];
  fault?: Fault;
  /** Its rows alternate with those of another game of its occasion. */
  takesTurns?: boolean;
}

/** How many results may wait for an earlier game that is never completed. */
const mostWaiting = 1000;

const missing: WrittenFrame = { marks: '', balls: [], total: '' };

/** Gathers a sheet with a row per frame into games. Bowlers' rows may alternate, and several may share a game. */
export class FrameRows {
  readonly #open = new Map<string, OpenGame>();
  readonly #done: (Entry | Skipped)[] = [];
  /** The latest row of each occasion that has a game open. */
  readonly #latest = new Map<string, { readonly game: OpenGame; readonly frame: number }>();
  #above: OpenGame | undefined;

  /** Returns whatever this row completes, in the order of its lines. */
  add(row: Entry | Skipped): (Entry | Skipped)[] {
    if (isSkipped(row)) {
      this.#done.push(row);
    } else {
      const written = row.fields.frame ?? '';
      const frame = parseWhole(written.replace(/^f(rame)? ?/i, ''));
      if (frame !== undefined) this.#place(row, frame);
      else this.#done.push({ line: row.line, reason: `${quote(written)} is not the number of a frame.` });
    }
    return this.#open.size === 0 || this.#done.length > mostWaiting ? this.release() : [];
  }

  /** At the end, the games that were never completed come too. */
  release(atEnd = false): (Entry | Skipped)[] {
    return [...this.#done.splice(0), ...(atEnd ? this.#open.values() : [])].sort((a, b) => a.line - b.line);
  }

  #place({ line, fields, frames: [written = missing], warnings }: Entry, frame: number): void {
    // Cells that are written once and left blank below stand for the whole game.
    const { id, team, date, week, place, set, game: number } = { ...(frame > 1 && this.#above?.fields), ...fields };
    const occasion = comparable(JSON.stringify([id, team, date, week, place, set, number]));
    const key = occasion + comparable(fields.name ?? '');
    const own = this.#open.get(key);
    if (own && frame === 1 && own.frames[0] !== missing) this.#close(own, occasion);

    // A newcomer who bowls the very next frame is a team-mate or a substitute, unless bowlers are taking turns.
    const previous = this.#latest.get(occasion);
    const continued = previous?.frame === frame - 1 && !previous.game.takesTurns ? previous.game : undefined;
    const game: OpenGame = this.#open.get(key) ??
      continued ?? {
        line,
        key,
        fields: { ...fields, total: undefined },
        frames: Array<WrittenFrame>(10).fill(missing),
        warnings: [],
      };
    if (previous?.frame === frame && previous.game !== game) previous.game.takesTurns = game.takesTurns = true;
    this.#above = game;
    this.#open.set(game.key, game);
    this.#latest.set(occasion, { game, frame });

    game.warnings.push(...warnings.map(warning => `Line ${line}: ${warning}`));
    const slip = game.frames[frame - 1] ? ' a second time' : ', but frames go from 1 to 10';
    const balls = written.balls.map(ball => ({ ...ball, bowler: ball.bowler || (fields.name ?? '') }));
    if (game.frames[frame - 1] === missing) game.frames[frame - 1] = { ...written, balls, total: fields.total ?? '' };
    else game.fault ??= { frame, message: `Line ${line} gives frame ${frame}${slip}.` };
    if (!game.frames.includes(missing)) this.#close(game, occasion);
  }

  #close(game: OpenGame, occasion: string): void {
    this.#open.delete(game.key);
    if (this.#latest.get(occasion)?.game === game) this.#latest.delete(occasion);
    this.#done.push(game);
  }
}
