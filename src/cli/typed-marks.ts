const takesMarks = /^(score|bowl (roll|frame|correct))( |$)/;
// No letter follows the dashes, or it has only the letters of marks: X, F, G and S.
const beginsWithMiss = /^-(?!-?[a-z])|^-[^a-eh-rt-wyz]*$/i;

/**
 * A miss is a dash, so `-9` and `--` look like flags. A space in front, which marks allow, hides them from commander.
 */
export function shieldMarks(args: readonly string[]): string[] {
  const isSetting = (index: number): boolean => ['--data', '--store'].includes(args[index - 1] ?? '');
  const words = args.filter((arg, index) => !arg.startsWith('-') && !isSetting(index));
  if (!takesMarks.test(words.join(' '))) return [...args];
  return args.map((arg, index) => (beginsWithMiss.test(arg) && !isSetting(index) ? ` ${arg}` : arg));
}

/**
 * The texts that these arguments may mean, the likeliest first. A leading `--` is a frame of two misses, but by habit
 * it is also the end of the flags, above all in front of a whole game in quotes.
 */
export function readingsOf(args: readonly string[]): string[] {
  const [first, ...rest] = args.map(arg => arg.trim());
  const whole = [first, ...rest].join(' ');
  if (first !== '--' || rest.length === 0) return [whole];
  const quoted = rest.length === 1 && /\s|.{5}/.test(rest.join());
  return quoted ? [rest.join(' ')] : [whole, rest.join(' ')];
}
