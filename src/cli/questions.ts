import type { Choice } from '../errors/question.js';
import type { ScorebookError } from '../errors/scorebook-error.js';

/** A refusal, with each of its questions above the flags for its answers. */
export function drawRefusal({ message, questions = [] }: ScorebookError): string[] {
  if (questions.length === 0) return [message];
  const lead = questions.reduce((rest, { text }) => rest.replace(text, ''), message).trim();
  const asked = questions.flatMap(({ text, choices }) => [
    text,
    ...choices.map(choice => `  ${choice.label}: ${flagsFor(choice)}`),
    '',
  ]);
  const advice = 'Nothing of this was stored. Run the command again with the flags of your answer.';
  return [...(lead ? [lead, ''] : []), ...asked, advice];
}

function flagsFor({ options: { answers = {}, columns = {}, dateOrder } }: Choice): string {
  return [
    ...Object.entries(columns).map(pair => `--column ${forShell(pair.join('='))}`),
    ...Object.entries(answers).map(pair => `--answer ${forShell(pair.join('='))}`),
    ...(dateOrder ? [`--date-order ${dateOrder}`] : []),
  ].join(' ');
}

function forShell(word: string): string {
  return /^[\p{L}\w=.:/-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
