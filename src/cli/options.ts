import { InvalidArgumentError, Option, type Command } from 'commander';
import { scorings, type Scoring } from '../domain/bowling/settings.js';

/** Reads a number. Its range, and whether it must be whole, are for the library to judge. */
export function number(text: string): number {
  if (/^\s*-?\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number.');
}

export function numberFrom(least: number, most: number): (text: string) => number {
  return text => {
    const value = number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
  };
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

/** Reads `7,10` or `7-10`. */
export function numbers(text: string): number[] {
  if (/^\d+([-,\s]+\d+)*$/.test(text.trim())) return text.match(/\d+/g)?.map(Number) ?? [];
  throw new InvalidArgumentError('It must be numbers with commas between them, such as 7,10.');
}

/** Gathers a repeated `NAME=NUMBER`. The name may itself hold an equals sign. */
export function namedNumbers(text: string, earlier: ReadonlyMap<string, number> = new Map()): Map<string, number> {
  const [, name, digits] = /^(.+)=\s*(\d{1,15})$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be a name and a whole number, such as Ann=120.');
  if (earlier.has(name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return new Map(earlier).set(name, Number(digits));
}

export interface HouseRuleFlags {
  readonly scoring?: Scoring;
  readonly currentFrame?: boolean;
  /** Commander takes --no-tap for the negation of a --tap, which is on unless the flag is given. */
  readonly tap: number | true;
}

export function withHouseRules(call: Command): Command {
  return call
    .addOption(new Option('--scoring <system>', 'how marks score').choices(scorings))
    .addOption(new Option('--current-frame', 'short for --scoring current-frame').conflicts('scoring'))
    .option('--no-tap <pins>', 'a first ball of this many pins, 7 to 9, is a strike', number);
}

export function houseRulesOf({ scoring, currentFrame, tap }: HouseRuleFlags): { scoring?: Scoring; noTap?: number } {
  return { scoring: currentFrame ? 'current-frame' : scoring, noTap: tap === true ? undefined : tap };
}

export function signed(call: Command): Command {
  return call.requiredOption('--by <name>', 'the official who records it').requiredOption('--reason <reason>', 'why');
}

/** For a call that names bowlers, and so may be refused with a question. */
export function answering(call: Command): Command {
  return call.option('--answer <id=value>', 'your answer to a question about a name in a league; repeatable', another);
}

export function withScope(call: Command): Command {
  return call
    .option('--league <league>', 'only this league')
    .option('--name <name>', 'only this bowler or player')
    .option('--from <date>', 'the first day, as YYYY-MM-DD')
    .option('--to <date>', 'the last day');
}

export function examples(...calls: readonly string[]): string {
  return `\nExamples:\n${calls.map(call => `  scorebook ${call}`).join('\n')}`;
}

/** Gathers a flag that may be given several times. */
export function another(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
