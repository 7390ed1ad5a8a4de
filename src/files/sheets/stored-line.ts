import type { BowlingEvent, WrittenTotal } from '../../domain/bowling/events.js';
import { frameOf, type Ball } from '../../domain/bowling/frame.js';
import type { Line } from '../../domain/bowling/line.js';
import { writeFrame } from '../../domain/bowling/notation.js';
import { bowlerFields, gameFields, settingsFrom, type HouseRules } from '../../domain/bowling/settings.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import type { Recorded } from '../../domain/history.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { beginsBowling, foldBowling } from '../../projections/bowling/projection.js';
import type { GameQueries } from './ports.js';
import { comparable } from './reading/cells.js';

/** A stored bowler's line, with what a sheet may still say about it without having changed. */
export interface StoredLine {
  readonly game: string;
  /** The identity in whose slot it was found. */
  readonly identity?: string;
  readonly revision: number;
  readonly state: BowlingState;
  readonly line: Line;
  /** Its boxes now. */
  readonly content: string;
  /** The boxes and details that the sheet last gave, and whatever officials have put in them since. */
  readonly known: readonly string[];
  /** Its name or occasion is no longer the one that it was stored under. */
  readonly amended: boolean;
  /** It stands for no row: an import abandoned it and stored its row anew, or it is another league's. */
  readonly replaced: boolean;
}

/** Who made an import's corrections, and why, for people to read. Programs go by the command's `via`. */
export const bySheet = { by: 'Score sheet', reason: 'The score sheet was corrected.' };

// Histories from before `via` hold only these words, so they can never be reworded.
const legacy = {
  corrected: 'The score sheet was mended.',
  replaced: 'The score sheet gave it a date or a league, and it was imported anew.',
};

type Boxed = Pick<Line, 'frames'> & { written?: WrittenTotal | null; settings: Partial<HouseRules> };

export function marksOf(balls: readonly Ball[], frame: number, rules: HouseRules): string {
  return writeFrame(frameOf(balls, frame, rules));
}

/** A game as the boxes that are filled in, such as `3=9/` and `total=168`. */
export function boxesOf({ frames, written, settings }: Boxed): string[] {
  const rules = settingsFrom(settings);
  const boxes = frames.map((balls, index) => `${index + 1}=${marksOf(balls, index + 1, rules)}`);
  return written ? [...boxes, `total=${written.total}`] : boxes;
}

export function contentOf(game: Boxed): string {
  return boxesOf(game).join();
}

export function runningBox({ totals = [] }: WrittenTotal): string {
  return `running=${totals.join()}`;
}

export function labelOf(box: string): string {
  return box.slice(0, box.indexOf('=') + 1);
}

/** What a sheet may say of a game besides its score. */
export const details = [...bowlerFields, ...gameFields, 'scoring', 'noTap'] as const;
export type Detail = (typeof details)[number];
export type Values = Partial<Record<Detail, string | number | boolean | null>>;

export function detailBox(detail: Detail, value: Values[Detail]): string {
  return `${detail}=${comparable(`${value ?? ''}`)}`;
}

function detailBoxes({ settings, lines }: BowlingState, index: number): string[] {
  const values: Values = { ...settings, ...lines[index] };
  return lines[index] ? details.map(detail => detailBox(detail, values[detail])) : [];
}

/** A bowling game's lines. Any other id has none. */
export async function readLines(queries: GameQueries, game: string): Promise<StoredLine[]> {
  const events: Recorded[] = [];
  try {
    for await (const page of queries.history(game)) {
      if (events.length === 0 && !beginsBowling(page[0])) break;
      events.push(...page);
    }
  } catch (error) {
    if (!hasCode(error, 'game.unknown')) throw error;
  }
  return linesOf(game, events as Recorded<BowlingEvent>[]);
}

function linesOf(game: string, events: readonly Recorded<BowlingEvent>[]): StoredLine[] {
  const known: string[][] = [];
  const state = foldBowling(events, (event, before, after) => {
    const mended = isCorrectionByImport(event);
    for (const [index, line] of after.lines.entries()) {
      const filled =
        boxesFilled(event, line, after.settings) ??
        detailBoxes(after, index).filter(box => !detailBoxes(before, index).includes(box));
      const kept = (known[index] ?? []).filter(box => !mended || !filled.map(labelOf).includes(labelOf(box)));
      known[index] = [...kept, ...filled];
    }
  });
  const amended = events.some(event => event.type === 'GameAmended');
  const replaced =
    !!state.abandoned &&
    events.some(
      ({ type, data, command }) =>
        type === 'GameAbandoned' && (command?.via === 'leftover' || data.reason === legacy.replaced),
    );
  return state.lines.map((line, index) => {
    const content = contentOf({ ...line, settings: state.settings });
    return { game, revision: events.length - 1, state, line, content, known: known[index] ?? [], amended, replaced };
  });
}

/** An import also adds balls, which correct nothing. */
function isCorrectionByImport({ type, data, command }: Recorded<BowlingEvent>): boolean {
  if (type !== 'FrameCorrected' && type !== 'TotalRecorded' && type !== 'GameAmended') return false;
  return command?.via === 'import' || data.reason === legacy.corrected;
}

/** Nothing, for an event that may set details instead. */
function boxesFilled({ type, data }: BowlingEvent, line: Line, rules: HouseRules): string[] | undefined {
  if (type === 'TotalRecorded') return data.bowler === line.name ? [`total=${data.total}`, runningBox(data)] : [];
  if (type !== 'BallRolled' && type !== 'FrameCorrected') return undefined;
  return data.bowler === line.name
    ? [`${data.frame}=${marksOf(line.frames[data.frame - 1] ?? [], data.frame, rules)}`]
    : [];
}
