import { z } from 'zod';
import { outcomes } from '../domain/disputes.js';
import { looks } from '../domain/names.js';

// Control characters, line separators, and marks that reorder the text around them.
const unprintable = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;
const visible = /[^\p{Z}\p{Default_Ignorable_Code_Point}]/u;

/** One line of a person's text. It is trimmed and composed, so that names which look alike compare alike. */
function line(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .normalize('NFC')
    .max(longest)
    .refine(text => !unprintable.test(text), 'must not hold control characters')
    .refine(text => !/\p{Cs}/u.test(text), 'must not hold half of a character, as when an emoji is cut in two')
    .refine(text => visible.test(text), 'must not be empty');
}

export const name = line(64);
/** People who may meet in a game, and so need names that a reader can tell apart. */
export const names = z.array(name).refine(all => {
  const differ = (texts: string[]): boolean => new Set(texts.map(looks)).size === texts.length;
  return differ(all) && differ(all.map(each => each.toLowerCase()));
}, 'must not hold two names that look alike');
export const title = line(120);
export const sentence = line(500);

export function whole(least: number, most: number): z.ZodInt {
  return z.int().min(least).max(most);
}

/** The commands that every game takes. */
export const officialCommands = [
  z.strictObject({
    type: z.literal('OpenDispute'),
    by: name,
    against: name,
    reason: sentence,
    claimed: whole(0, Number.MAX_SAFE_INTEGER).optional(),
    frame: whole(1, 10).optional(),
  }),
  z.strictObject({
    type: z.literal('ResolveDispute'),
    dispute: whole(1, Number.MAX_SAFE_INTEGER),
    outcome: z.enum(outcomes),
    by: name,
    note: sentence,
  }),
  z.strictObject({ type: z.literal('AbandonGame'), reason: sentence }),
] as const;
