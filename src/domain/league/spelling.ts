import { looks } from '../names.js';

/**
 * Two names are one if they share a form: they differ only in punctuation, letter case or width. A hyphen may have
 * become a space or nothing, so there is a form for each.
 */
export function formsOf(name: string): string[] {
  // Teams 1-2 and 12 are two.
  const plain = looks(looks(name).toLowerCase()).replace(/(?<=\d)\p{P}(?=\d)/gu, ' ');
  const forms = ['', ' '].map(gap => plain.replace(/\p{P}/gu, gap).replace(/\s+/g, ' ').trim() || plain);
  return [...new Set(forms)];
}

export function isSameName(one: string, other: string): boolean {
  const forms = formsOf(one);
  return formsOf(other).some(form => forms.includes(form));
}

/** A name's words, in lower case and without accents. */
export function wordsOf(name: string): string[] {
  const bare = looks(name.toLowerCase()).replace(/[\p{M}'’]/gu, '');
  return bare.match(/[\p{L}\p{N}]+/gu) ?? [bare];
}

/** Whether one name may be a slip for the other: in an accent, a space, the order of its words, or one letter. */
export function mayBeSlip(one: readonly string[], other: readonly string[]): boolean {
  if (one.length !== other.length) return one.join('') === other.join('');
  const differing = one.flatMap((word, at) => (word === other[at] ? [] : [at]));
  const [at = 0] = differing;
  if (differing.length === 1) return isOneLetterOff(one[at] ?? '', other[at] ?? '');
  return one.every(word => other.includes(word)) && other.every(word => one.includes(word));
}

/** Whether one is the other cut short, as Ann, Ann L and A Lee are to Ann Lee. */
export function isShortFor(one: readonly string[], other: readonly string[]): boolean {
  const isKept = (word: string, at: number): boolean => word === other[at];
  const fits = one.every((word, at) => isKept(word, at) || word === other[at]?.[0]);
  return fits && one.some(isKept) && one.join() !== other.join() && !/\p{N}/u.test(other.join());
}

/** Initials and numbers are there to tell people apart, and so is the first letter of a short name such as Kim or Tim. */
function isOneLetterOff(one: string, other: string): boolean {
  const shortest = Math.min(one.length, other.length);
  if (shortest < 3 || Math.abs(one.length - other.length) > 1 || /\p{N}/u.test(one + other)) return false;
  let at = 0;
  while (at < shortest && one[at] === other[at]) at++;
  const restsAgree = (skipped: number, otherSkipped: number): boolean =>
    one.slice(at + skipped) === other.slice(at + otherSkipped);
  const isSwapped = one[at] === other[at + 1] && one[at + 1] === other[at] && restsAgree(2, 2);
  if (at === 0 && shortest < 5) return isSwapped;
  return isSwapped || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
}
