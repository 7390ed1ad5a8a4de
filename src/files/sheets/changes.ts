import type { AmendGame, BowlingCommand } from '../../domain/bowling/commands.js';
import { frameInPlay, type Ball } from '../../domain/bowling/frame.js';
import { commandsFor } from '../../domain/bowling/line.js';
import { pick } from '../../domain/bowling/settings.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { SheetGame } from './reading/game.js';
import {
  bySheet,
  detailBox,
  details,
  marksOf,
  runningBox,
  type Detail,
  type StoredLine,
  type Values,
} from './stored-line.js';

interface Changes {
  /** A phrase for each. */
  readonly phrases: readonly string[];
  /** Throws if they cannot be recorded. */
  commands(bowler: string): BowlingCommand[];
}

/** How a row's score differs from the stored game's. A blank box erases nothing, and an official's correction stands. */
export function changesIn({ frames, written }: SheetGame, { line, state, known }: StoredLine): Changes {
  const { settings } = state;
  const differing = frames
    .map((balls, index) => ({ balls, frame: index + 1, was: line.frames[index] }))
    .filter(({ balls, frame }) => !known.includes(`${frame}=${marksOf(balls, frame, settings)}`));
  const corrected = differing.filter(({ was }) => was);
  const added = differing.find(({ was }) => !was);
  const newTotal = written && !known.includes(`total=${written.total}`);
  const newRunning = written?.totals && !known.includes(runningBox(written));

  const marks = (balls: readonly Ball[], frame: number): string => marksOf(balls, frame, settings);
  const phrases = corrected.map(
    ({ frame, balls, was = [] }) => `frame ${frame} was ${marks(was, frame)} and is now ${marks(balls, frame)}`,
  );
  if (added) phrases.push(`there are new balls from frame ${added.frame}`);
  if (newTotal) phrases.push(`the total was ${line.written?.total ?? 'blank'} and is now ${written.total}`);
  else if (newRunning) phrases.push('the running totals differ');

  function commands(bowler: string): BowlingCommand[] {
    const correction = { type: 'CorrectFrame', bowler, ...bySheet } as const;
    const sent = corrected.map(({ frame, balls }): BowlingCommand => ({ ...correction, frame, balls }));
    if (added) {
      const mended = line.frames.map((was, index) => corrected.find(({ frame }) => frame === index + 1)?.balls ?? was);
      if (frameInPlay(mended, settings)?.number !== added.frame) {
        throw new ScorebookError('sheet.conflict', `An official took back a ball before frame ${added.frame}.`);
      }
      sent.push(...commandsFor(bowler, frames, settings).slice(line.frames.length));
    }
    // A total passes its audit if it was right when recorded, so it is recorded again over the new balls.
    const restated = differing.length > 0 && written?.total === line.written?.total;
    if (written && (newTotal || newRunning || restated))
      sent.push({ type: 'RecordTotal', bowler, ...written, ...bySheet });
    return sent;
  }
  return { phrases, commands };
}

const words: Values = { teamName: 'team', playedOn: 'date', gameNumber: 'game number', noTap: 'no-tap' };

interface Amendment {
  readonly fields: Partial<AmendGame>;
  readonly phrases: readonly string[];
  /** A sentence for each detail that cannot be recorded. */
  readonly warnings: readonly string[];
}

/** The details, such as the team or the date, in which a row differs from the stored game. */
export function amendmentIn(row: SheetGame, { state, line, known }: StoredLine): Amendment {
  const given = { absent: false, ...row.settings, ...row.bowler };
  const kept: Values = { ...state.settings, ...line };
  const differing = details.filter(each => given[each] !== undefined && !known.includes(detailBox(each, given[each])));
  // A sheet cannot change a game's house rules, move it out of its league, or amend it once it is disputed.
  const isFixed = (each: Detail): boolean =>
    state.disputes.length > 0 || each === 'scoring' || each === 'noTap' || (each === 'league' && !!kept.league);
  const phrase = (each: Detail): string =>
    typeof given[each] === 'boolean'
      ? `the score is ${given[each] ? 'now' : 'no longer'} marked as ${each}`
      : `the ${words[each] ?? each} is now ${given[each]}, and was ${kept[each] ?? 'blank'}`;
  const amended = differing.filter(each => !isFixed(each));
  return {
    fields: pick(given, amended),
    phrases: amended.map(phrase),
    warnings: differing.filter(isFixed).map(each => `The stored game is not amended, though ${phrase(each)}.`),
  };
}
