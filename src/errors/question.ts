import { ScorebookError } from './scorebook-error.js';

/** What has been answered so far: a value for each question's id. */
export type Answers = Readonly<Record<string, string>>;

/** Something that only a person can settle. Nothing is stored until they do. */
export interface Question {
  readonly id: string;
  readonly text: string;
  readonly choices: readonly Choice[];
}

export interface Choice {
  readonly label: string;
  /** Make the same call again with these, on top of any `answers` and `columns` that it had. */
  readonly options: {
    readonly answers?: Answers | undefined;
    readonly columns?: Readonly<Record<string, string>> | undefined;
    readonly dateOrder?: 'dmy' | 'mdy' | undefined;
  };
}

/** A question that is answered in the option `answers`. An answer is written ID=VALUE, so an id has no equals sign. */
export function question(
  name: string,
  text: string,
  choices: readonly (readonly [value: string, label: string])[],
): Question {
  const id = name.replaceAll('=', '-');
  return { id, text, choices: choices.map(([value, label]) => ({ label, options: { answers: { [id]: value } } })) };
}

/** The value that was chosen, if it is one of those on offer. */
export function answerTo({ id, choices }: Question, answers: Answers = {}): string | undefined {
  return choices.map(({ options }) => options.answers?.[id]).find(value => value === answers[id]);
}

export function unanswered(questions: readonly Question[], code = 'sheet.unanswered'): ScorebookError {
  return new ScorebookError(code, questions.map(({ text }) => text).join(' '), { questions });
}

export function questionsOf(error: unknown): readonly Question[] {
  return (error instanceof ScorebookError && error.questions) || [];
}

/** A call's options once this choice is made. */
export function withAnswer<Options extends Choice['options']>(options: Options, choice: Choice): Options {
  const { answers, columns } = choice.options;
  return {
    ...options,
    ...choice.options,
    ...(answers && { answers: { ...options.answers, ...answers } }),
    ...(columns && { columns: { ...options.columns, ...columns } }),
  };
}
