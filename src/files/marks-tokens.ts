import type { BallCall } from '../domain/bowling/commands.js';
import { ScorebookError } from '../errors/scorebook-error.js';

/** The two ways to read the digits `10`. */
export const tens = ['ten pins', 'one and a miss'] as const;
export type Ten = (typeof tens)[number];

/** A ball as it is written, and whether the text starts a frame with it, continues one, or leaves that open. */
export interface WrittenBall {
  readonly call: BallCall | 'spare';
  readonly place: 'starts' | 'continues' | 'either';
}

interface Token {
  readonly call: WrittenBall['call'];
  /** The spaces, commas and pipes before it. */
  readonly gap: string;
}

type Spelling = readonly [pattern: RegExp, read: (written: string) => WrittenBall['call']];

const spellings: readonly Spelling[] = [
  [/[x×]_?/iy, () => ({ pins: 10 })],
  [/\//y, () => 'spare'],
  [/[-–—−g]/iy, () => ({ pins: 0 })],
  [/f/iy, () => ({ pins: 0, foul: true })],
  [/s\d|\(\d\)|\d\*|[①-⑨]/iy, written => ({ pins: Number(written.normalize('NFKC').replace(/\D/g, '')), split: true })],
  [/\d/y, written => ({ pins: Number(written) })],
];
const tenPins: Spelling = [/10/y, () => ({ pins: 10 })];
const separators = /[\s,|]*/y;

/** The longest game has 21 balls, so the rules refuse any text by its 22nd. */
const mostBalls = 22;

export function readBalls(text: string, ten: Ten): WrittenBall[] {
  const tokens = tokenize(text, ten === 'ten pins' ? [tenPins, ...spellings] : spellings);
  const alone = (index: number): boolean => (index === 0 || tokens[index]?.gap !== '') && tokens[index + 1]?.gap !== '';
  // `||` comes before fill balls, and says nothing of how the frames are set apart.
  const gaps = tokens.slice(1).flatMap(({ gap }) => (gap.includes('||') ? [] : [gap]));
  const piped = gaps.some(gap => gap.includes('|'));
  const runOn = gaps.every(gap => gap === '');
  const ballByBall = tokens.every((_, index) => alone(index));

  const placeAfter = (gap: string, index: number): WrittenBall['place'] => {
    if (gap.includes('|')) return 'starts';
    if (runOn) return 'either';
    if (ballByBall) return piped ? 'continues' : 'either';
    if (gap === '') return 'continues';
    return piped && alone(index - 1) && alone(index) ? 'either' : 'starts';
  };
  return tokens.map(({ call, gap }, index) => ({ call, place: placeAfter(gap, index) }));
}

function tokenize(text: string, known: readonly Spelling[]): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = position;
    const taken = pattern.exec(text)?.[0] ?? '';
    position += taken.length;
    return taken;
  };
  const takeBall = (): WrittenBall['call'] => {
    for (const [pattern, read] of known) {
      const written = take(pattern);
      if (written) return read(written);
    }
    throw unreadable(text, position);
  };

  for (let gap = take(separators); position < text.length && tokens.length < mostBalls; gap = take(separators)) {
    tokens.push({ gap, call: takeBall() });
  }
  return tokens;
}

function unreadable(text: string, position: number): ScorebookError {
  const code = text.codePointAt(position) ?? 0;
  const character = String.fromCodePoint(code);
  const shown = /[\p{L}\p{N}\p{P}\p{S}]/u.test(character)
    ? `"${character}"`
    : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
  return new ScorebookError(
    'marks.unreadable',
    `${shown} at character ${position + 1} is not a bowling mark. Use digits, X, /, - and F, and (8) for a split.`,
  );
}
