export const exportFormats = ['history', 'csv', 'fumen', 'packed'] as const;

export type ExportFormat = (typeof exportFormats)[number];

/** A packed history is bytes, and every other format text. */
export type Exported<Format extends ExportFormat> = Format extends 'packed' ? Uint8Array : string;

export interface ExportOptions<Format extends ExportFormat = Exclude<ExportFormat, 'packed'>> {
  /** `history` unless given. `csv` is for bowling, and `fumen` for one player of a Tetris match. */
  readonly format?: Format | undefined;
  /** For `fumen`: whose game, if the match has several players. */
  readonly player?: string | undefined;
  /** Every game of the game's series, in the order of play. Not for `fumen`. */
  readonly series?: boolean | undefined;
  /** For a game that is made of games, `false` leaves those out. */
  readonly members?: boolean | undefined;
  /** Hears of anything that the format could not hold. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}
