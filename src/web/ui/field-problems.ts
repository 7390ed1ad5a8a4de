import { hasCode, messageOf } from '../../errors/scorebook-error.js';

/** A refusal that is about one field of a form. `onSubmit` may throw one. */
export class FieldProblem extends Error {
  constructor(
    /** The field's `name`. */
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** The field that each code of refusal is about, by its `name`. */
export type Blame = Readonly<Record<string, string>>;

/**
 * Puts a refusal in the form's words. A command's faults come as `Type: path complaint; path complaint.`, and a path
 * belongs to the input that `fills` it, or else to the input of that name.
 */
export function inOwnWords(error: unknown, form: HTMLFormElement, blame: Blame): unknown {
  const blamed = Object.entries(blame).find(([code]) => hasCode(error, code));
  if (blamed) return new FieldProblem(blamed[1], messageOf(error));
  if (!hasCode(error, 'command.invalid')) return error;

  const [, path, complaint] = /^\w+: (\S+) (.+?)(?:; \S+ (?:must|is|has) .*)?\.$/s.exec(messageOf(error)) ?? [];
  const input = [...form.querySelectorAll('input')].find(({ dataset, name }) => (dataset.fills ?? name) === path);
  if (!input) return error;
  const label = input.labels?.[0]?.textContent ?? input.getAttribute('aria-label');
  return new FieldProblem(input.name, `${label} ${complaint}.`);
}
