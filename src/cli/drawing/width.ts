// The two libraries take a tenth of a short call to load, and are needed only for other scripts and long lines.
import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import type stringWidth from 'string-width';
import type wrapAnsi from 'wrap-ansi';

const load = createRequire(import.meta.url);

/** Latin letters, punctuation, and the lines and blocks of the drawings. */
const oneColumnEach = /^[\u0020-\u007e\u00a0-\u00ac\u00ae-\u024f\u2010-\u2027\u2500-\u259f]*$/;

/** The columns that text takes, which for wide scripts, emoji and colour is not its length. */
export function widthOf(text: string): number {
  const shown = stripVTControlCharacters(text);
  if (oneColumnEach.test(shown)) return shown.length;
  return (load('string-width') as { default: typeof stringWidth }).default(text);
}

/** Breaks at spaces, unless told not to, and within a word that is longer than a line. */
export function wrap(text: string, width: number, options: { wordWrap?: false; trim?: false } = {}): string[] {
  if (text.length <= width && text === text.trim() && oneColumnEach.test(text)) return [text];
  return (load('wrap-ansi') as { default: typeof wrapAnsi })
    .default(text, width, { hard: true, ...options })
    .split('\n');
}
