import { comparable, isBlank } from './cells.js';
import { dateIn, isDate } from './dates.js';
import type { Header } from './header.js';
import { isMissed, weekIn } from './recap.js';

/** Rows of scores with nothing else between them. A file's blocks may or may not all be one table. */
export interface Block {
  readonly worksheet?: string;
  /** The nearest title above it, since the block before. */
  readonly title?: string;
  /** The day or week that the latest such title named. */
  readonly when?: string;
  /** The whole date that such a title gave, as it is written. */
  readonly date?: string;
  readonly layout?: Header['layout'];
  /** It has a header of its own, which is not that of a score sheet. */
  readonly isForeign?: boolean;
}

/** Follows a table's rows, and knows which block each is in. */
export class Blocks {
  #block: Block;
  #hasScores = false;
  #isDateUsed = false;

  constructor(worksheet?: string) {
    this.#block = { worksheet, when: worksheet && whenIn(worksheet), date: worksheet && dateIn(worksheet) };
  }

  /** Whatever comes next is in a new block. */
  end(cells: readonly string[] = []): void {
    const { worksheet, when, date } = this.#block;
    this.#isDateUsed ||= this.#hasScores;
    if (this.#hasScores) this.#block = { worksheet, when, date, isForeign: this.#block.isForeign && cells.length > 0 };
    this.#hasScores = false;
    const [title, more] = cells.filter(cell => cell !== '');
    if (title && !more) this.#block = { ...this.#block, title, when: whenIn(title) ?? when };
    this.#noteDate(cells);
  }

  /** A comma may have cut a title into several cells. */
  #noteDate(cells: readonly string[]): void {
    const text = cells.filter(cell => cell !== '').join(', ');
    const date = dateIn(text);
    // The title of another night ends the date of the one before.
    if (date ?? (this.#isDateUsed && whenIn(text))) {
      this.#block = { ...this.#block, date };
      this.#isDateUsed = false;
    }
  }

  /** The block of a row under this header. */
  place(cells: readonly string[], { layout, columns }: Header): Block {
    const scores = [...columns]
      .filter(([field]) => (layout === 'recap' ? /^game\d/.test(field) : field === 'total'))
      .map(([, column]) => cells[column] ?? '')
      .filter(cell => !isBlank(cell));
    const areWords = scores.every(cell => /^\p{L}\D*$/u.test(cell) && !isMissed(cell));
    if (layout !== 'recap' && layout !== 'totals') this.#hasScores = true;
    else if (scores.length === 0) this.end(cells);
    else if (areWords && (!this.#hasScores || new Set(scores).size > 1)) {
      this.end();
      this.#block = { ...this.#block, isForeign: true };
    } else this.#hasScores = true;
    if (this.#block.layout !== layout) this.#block = { ...this.#block, layout };
    return this.#block;
  }
}

function whenIn(title: string): string | undefined {
  const date = /\d{1,4}[./-]\d\d?[./-]\d{1,4}/.exec(title)?.[0] ?? title;
  return weekIn(title) ?? (isDate(date) || isDate(`${date} 2000`) ? comparable(date) : undefined);
}
