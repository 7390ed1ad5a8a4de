import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Button } from './button.js';
import { Problem } from './states.js';
import { useAction } from './use-action.js';

/** What a form holds, by the names of its fields. An empty field is `undefined`. */
export interface Answers {
  readonly text: (name: string) => string | undefined;
  readonly number: (name: string) => number | undefined;
}

export function answersOf(form: HTMLFormElement): Answers {
  const data = new FormData(form);
  const text = (name: string): string | undefined => {
    const value = data.get(name);
    return (typeof value === 'string' && value.trim()) || undefined;
  };
  return { text, number: name => (text(name) === undefined ? undefined : Number(text(name))) };
}

interface FormProps {
  readonly submit: string;
  readonly ready?: boolean;
  /** What it rejects with is shown above the button, and nothing that was typed is lost. */
  readonly onSubmit: (answers: Answers) => unknown;
  readonly children?: ComponentChildren;
}

export function Form({ submit, ready = true, onSubmit, children }: FormProps): VNode {
  const { run, busy, error } = useAction();
  return (
    <form
      class="stack"
      onSubmit={event => {
        event.preventDefault();
        const answers = answersOf(event.currentTarget);
        run(() => onSubmit(answers));
      }}
    >
      {children}
      <Problem error={error} />
      <Button look="primary" disabled={busy || !ready}>
        {submit}
      </Button>
    </form>
  );
}

type FieldProps = { readonly label: string; readonly hint?: string } & InputHTMLAttributes<HTMLInputElement>;

export function Field({ label, hint, ...input }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} autocomplete="off" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && (
        <p id={`${id}-hint`} class="quiet small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  /** The first is chosen to begin with. */
  readonly options: readonly (readonly [value: string | number, text: string])[];
}

export function Choice({ label, name, options }: ChoiceProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} name={name}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
