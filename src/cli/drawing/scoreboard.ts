import { lastFrame } from '../../domain/bowling/frame.js';
import { lineUpNotes } from '../../projections/bowling/sentences.js';
import {
  teamTotals,
  type BowlerView,
  type BowlingView,
  type BoxView,
  type FrameView,
} from '../../projections/bowling/view.js';
import { pad, shorten, wrap } from './layout.js';
import type { Style } from './style.js';
import { widthOf } from './width.js';

const frameNumbers = Array.from({ length: lastFrame }, (_, index) => index + 1);
const totalWidth = 5;
/** The frames, the total and every border: all but the names. */
const fixedWidth = 70;

export function drawScoreboard(view: BowlingView, style: Style): string[] {
  const longestName = Math.max(...view.bowlers.map(({ name }) => widthOf(name)));
  const nameWidth = Math.min(Math.max(10, style.columns - fixedWidth), Math.max(8, longestName + 2));
  const widths = [nameWidth, ...frameNumbers.map(frameWidth), totalWidth];
  const rule = (left: string, joint: string, right: string): string =>
    style.paint('dim', left + widths.map(width => '─'.repeat(width)).join(joint) + right);
  const row = (cells: readonly string[]): string =>
    ['', ...widths.map((width, index) => pad(cells[index] ?? '', width)), ''].join(style.paint('dim', '│'));

  return [
    rule('┌', '┬', '┐'),
    row(['', ...frameNumbers.map(number => `  ${number}`), 'Total']),
    ...view.bowlers.flatMap(bowler => [
      rule('├', '┼', '┤'),
      row([nameCell(bowler, view, nameWidth, style), ...markCells(bowler, style), figure(bowler.score, totalWidth)]),
      row(totalCells(bowler, style)),
    ]),
    rule('└', '┴', '┘'),
    ...notes(view).flatMap(note => wrap(note, style.columns)),
  ];
}

function frameWidth(number: number): number {
  return number === lastFrame ? 7 : 5;
}

function figure(value: number | null | undefined, width: number): string {
  return pad(`${value ?? ''} `, width, 'right');
}

function nameCell({ name }: BowlerView, { up }: BowlingView, width: number, { paint }: Style): string {
  const shown = shorten(name, width - 1);
  return up?.bowler === name ? paint('bold', `>${shown}`) : ` ${shown}`;
}

function markCells({ frames }: BowlerView, style: Style): string[] {
  return frameNumbers.map(number => {
    const frame = frames[number - 1];
    // A sheet has its strikes in the right-hand box.
    const indent = frame?.strike && number < lastFrame ? '  ' : '';
    return indent + marks(frame?.boxes ?? [], style);
  });
}

/** Marks stand a space apart, and a split's brackets take the place of those spaces. */
function marks(boxes: readonly BoxView[], { paint }: Style): string {
  return boxes
    .map(({ mark, ball }, index) => {
      if (ball.split) return paint('red', `(${mark})`);
      const gap = boxes[index - 1]?.ball.split ? '' : ' ';
      if (ball.foul) return gap + paint('red', mark);
      return gap + (mark === 'X' || mark === '/' ? paint('green', mark) : mark);
    })
    .join('');
}

function totalCells({ frames, handicap, scoreWithHandicap }: BowlerView, { paint }: Style): string[] {
  const running = frameNumbers.map(number => {
    const frame = frames[number - 1];
    return (frame?.corrected ? paint('yellow', '*') : ' ') + figure(frame?.total, frameWidth(number) - 1);
  });
  return handicap > 0 ? [` hcp ${handicap}`, ...running, figure(scoreWithHandicap, totalWidth)] : ['', ...running];
}

function notes(view: BowlingView): string[] {
  const rules = [view.scoring === 'current-frame' && 'current-frame scoring', view.noTap && `${view.noTap}-pin no-tap`];
  const some = (test: (frame: FrameView) => unknown): boolean => view.bowlers.some(({ frames }) => frames.some(test));
  const legend = [
    some(frame => frame.split) && '( ) split',
    some(frame => frame.boxes.some(({ ball }) => ball.foul)) && 'F foul',
    some(frame => frame.corrected) && '* corrected',
  ];
  const key = [...legend, ...rules].filter(Boolean).join(' · ');
  const teams = teamTotals(view).map(
    ({ name, score, scoreWithHandicap }) =>
      `Team ${name}: ${score}${scoreWithHandicap > score ? `, ${scoreWithHandicap} with handicap` : ''}.`,
  );
  return [key, ...view.bowlers.map(describeScore), ...teams, describeTurn(view)].filter(note => note !== '');
}

function describeScore(bowler: BowlerView): string {
  const { name, score, handicap, recordedTotal } = bowler;
  const parts = [
    `${name}: ${score}${bowler.gameOver ? '' : ' so far'}`,
    handicap > 0 && `${bowler.scoreWithHandicap} with a handicap of ${handicap}`,
    !bowler.gameOver && `at most ${bowler.maximum}${handicap > 0 ? ' scratch' : ''}`,
    ...lineUpNotes(bowler),
    bowler.totalOnly && !bowler.absent && !bowler.vacant && 'a total with no balls',
    recordedTotal !== null && recordedTotal !== score && `recorded as ${recordedTotal}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

function describeTurn({ up, rack }: BowlingView): string {
  if (!up || !rack) return '';
  const leave = rack.standing && rack.pins < 10 ? ` (${rack.standing.join('-')})` : '';
  return `${up.bowler} is up: frame ${up.frame}, ball ${up.ball}${rack.fresh ? '' : `, ${rack.pins} standing${leave}`}.`;
}
