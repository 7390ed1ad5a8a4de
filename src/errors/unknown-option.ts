import { ScorebookError } from './scorebook-error.js';

/** An option that was passed over in silence would give the answer to another question. */
export function requireKnownOptions(given: object, known: readonly string[]): void {
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || known.includes(name)) continue;
    const advice = known.length > 0 ? `The options are ${known.join(', ')}.` : 'This call takes none.';
    throw new ScorebookError('query.invalid', `There is no option ${JSON.stringify(name.slice(0, 40))}. ${advice}`);
  }
}
