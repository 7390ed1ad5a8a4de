import type { Skipped } from '../../../audit/report.js';
import { frameInPlay, type Frames } from '../../../domain/bowling/frame.js';
import { scoreOf } from '../../../domain/bowling/scoring.js';
import { settingsFrom } from '../../../domain/bowling/settings.js';
import { readBalls } from '../../marks-tokens.js';
import { parseMarks } from '../../marks.js';
import { parseText, quote } from './cells.js';
import { summaryLabel, type Entry } from './entries.js';
import { attempt } from './fault.js';

interface Word {
  readonly text: string;
  /** The spaces and punctuation before it. */
  readonly gap: string;
}

/** One way to divide a line into a name, marks and a total. */
interface Division {
  readonly name?: string;
  /** The game's number, where it has a column of its own after the name. */
  readonly game?: string;
  readonly marks: string;
  readonly total?: string;
}

const rules = settingsFrom({});
const longestLine = 500;
const dateInLine = /(?<![\d/-])(\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-](19|20)\d\d)(?![\d/-])/;
const heading = /\b(week|lanes?|round|game|page|day|night|session|squad|division|no)\b\.?$/i;

/** A game a line, perhaps with a name and a date before it and a total after it. */
export function readLine(line: number, text: string): Entry | Skipped {
  const date = dateInLine.exec(text)?.[0];
  const words = text.length > longestLine ? [] : splitWords(date ? text.replace(date, '\t') : text);
  const starts = marksStarts(words);
  const [likeliest = words.length] = starts;
  const name = joinName(words.slice(0, likeliest));
  const rest = words.slice(likeliest);
  const entry = (division: Partial<Division>): Entry => ({
    line,
    fields: { ...division, date },
    frames: [],
    warnings: [],
  });

  if (name && summaryLabel.test(name)) return { line, reason: `${quote(name)} is a summary row, not a game.` };
  const total = rest.length === 1 ? /^\d{2,3}$/.exec(rest[0]?.text ?? '')?.[0] : undefined;
  if (name && total && !heading.test(name)) return entry({ name, total });
  if (!looksLikeGame(rest)) return { line, reason: `${quote(text.trim())} holds no game.` };
  return entry(
    choose(
      starts.flatMap(start => divisions(words, start)),
      divisions(words, likeliest + 1),
    ),
  );
}

function splitWords(text: string): Word[] {
  const found = text.replaceAll('"', '').matchAll(/([\s,;:=]*)([^\s,;:=]+)/g);
  return Array.from(found, ([, gap = '', word = '']) => ({ gap, text: word }));
}

function isMarks({ text }: Word): boolean {
  return Array.isArray(attempt(() => readBalls(text, 'ten pins')));
}

/** A name may hold a word that reads as marks, as in `Team 5` or `G Smith`, so punctuation is the better guide. */
function marksStarts(words: readonly Word[]): number[] {
  const isInitial = (index: number): boolean =>
    /^\p{L} \p{Lu}\p{Ll}/u.test(`${words[index]?.text} ${words[index + 1]?.text}`);
  const first = words.findIndex((word, index) => isMarks(word) && !isInitial(index));
  if (first < 0) return [];
  const setApart = (index: number): boolean => /[\t,;:]| {2}/.test(words[index]?.gap ?? '');
  const nameGoesOn = first > 0 && !setApart(first) && setApart(first + 1) && !setApart(first + 2);
  return nameGoesOn ? [first + 1, first] : [first];
}

function looksLikeGame(words: readonly Word[]): boolean {
  const marks = words.filter(isMarks).map(({ text }) => text);
  // A line ruled with dashes is a game only if it has just the twenty balls of one.
  if (/^-*$/.test(marks.join(''))) return marks.join('').length === 20;
  return marks.length > 2 || /^x|^\d\/$|^.{10}/imu.test(marks.join('\n'));
}

/** With the last number as a total and as marks, the likelier first. */
function divisions(words: readonly Word[], start: number): Division[] {
  const before = words[start - 1];
  const game = start > 1 && before && /^\d+$/.test(before.text) && /[\t,;]/.test(before.gap) ? before.text : undefined;
  const name = joinName(words.slice(0, game ? start - 1 : start));
  const joinMarks = (end?: number): string =>
    words
      .slice(start, end)
      .map(({ gap, text }, index) => (index > 0 ? gap.replace(/[;\t]/g, ',') : '') + text)
      .join('');
  const whole = { name, game, marks: joinMarks() };
  const last = words.at(-1);
  const total = /^\(?(\d{1,4})(\.0+)?\)?$/.exec(last?.text ?? '')?.[1];
  if (!last || !total || words.length - start < 2) return [whole];

  const totalled = { name, game, marks: joinMarks(-1), total };
  const setApart = /[\t,;:=]/.test(last.gap) && last.gap !== words.at(-2)?.gap;
  if (setApart && !last.gap.includes(',')) return [totalled];
  return setApart || total.length > 2 || !play(whole) ? [totalled, whole] : [whole, totalled];
}

/** A finished game is the likeliest reading. A longer name needs more proof: its total must agree. */
function choose(likely: readonly Division[], unlikely: readonly Division[]): Partial<Division> {
  const finished = (division: Division): Frames | undefined => {
    const frames = play(division);
    return frames && !frameInPlay(frames, rules) ? frames : undefined;
  };
  const agrees = (division: Division): boolean => {
    const frames = division.name && finished(division);
    return !!frames && String(scoreOf(frames, rules)) === division.total;
  };
  return likely.find(finished) ?? (likely[0]?.name ? unlikely.find(agrees) : undefined) ?? likely[0] ?? {};
}

function play({ marks }: Division): Frames | undefined {
  const frames = attempt(() => parseMarks(marks));
  return Array.isArray(frames) ? frames : undefined;
}

function joinName(words: readonly Word[]): string | undefined {
  return parseText(words.map(({ gap, text }, index) => (index > 0 ? gap : '') + text).join('')) || undefined;
}
