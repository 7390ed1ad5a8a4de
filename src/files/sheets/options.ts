import type { Answers, Question } from '../../errors/question.js';

export const dateOrders = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof dateOrders)[number];

/** What a person can say about a score sheet that does not explain itself. */
export interface SheetOptions {
  /** The header of each field's column, such as `{ name: 'JUGADOR' }`. An empty one says that there is none. */
  readonly columns?: Readonly<Record<string, string>> | undefined;
  /** Whether the day or the month comes first in a date such as 2/6/2026. */
  readonly dateOrder?: DateOrder | undefined;
  /** Such as `windows-1250` or `shift_jis`: any that iconv-lite knows. */
  readonly encoding?: string | undefined;
  /** The answers to the questions that an earlier call was refused with. */
  readonly answers?: Answers | undefined;
}

export interface SheetColumn {
  readonly header: string;
  /** Null for a column that is passed over. */
  readonly field: string | null;
  /** Its first value. */
  readonly example: string;
}

/** How a score sheet was understood. */
export interface SheetReading {
  /** Null if it has none that is known. */
  readonly layout: string | null;
  /** Null for a workbook. */
  readonly encoding: string | null;
  /** Null if nothing says which comes first. */
  readonly dateOrder: DateOrder | null;
  /** Those of its first header. */
  readonly columns: readonly SheetColumn[];
  /** Sentences on whatever else was concluded, or left open. */
  readonly notes: readonly string[];
  /** Why it cannot be read this way. */
  readonly problem?: string;
  /** What would settle that. An import may have more to ask. */
  readonly questions?: readonly Question[];
}

/** From `FIELD=HEADER` or `ID=VALUE`, as a flag or a query gives each. */
export function parsePairs(pairs: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map(pair => (pair.includes('=') ? pair.split(/=(.*)/s, 2) : [pair, pair]) as [string, string]),
  );
}
