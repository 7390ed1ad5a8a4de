import { createContext, type ComponentChildren, type InputHTMLAttributes, type VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.js';
import { FieldProblem, inOwnWords, type Blame } from './field-problems.js';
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
    return (typeof value === 'string' && value.trim().normalize('NFC')) || undefined;
  };
  return { text, number: name => (text(name) === undefined ? undefined : Number(text(name))) };
}

interface FormProps {
  readonly submit: string;
  readonly ready?: boolean;
  /** What it rejects with is shown beside its field, or else above the button. Nothing that was typed is lost. */
  readonly onSubmit: (answers: Answers) => unknown;
  readonly blame?: Blame;
  readonly children?: ComponentChildren;
}

const Refused = createContext<FieldProblem | undefined>(undefined);

/** Whether the enclosing form is waiting for its answer. */
export const Submitting = createContext(false);

export function Form({ submit, ready = true, onSubmit, blame = {}, children }: FormProps): VNode {
  const { run, clear, busy, error } = useAction();
  const element = useRef<HTMLFormElement>(null);
  const input = error instanceof FieldProblem && element.current?.elements.namedItem(error.field);
  const problem = input instanceof HTMLInputElement && error instanceof FieldProblem ? error : undefined;
  useLayoutEffect(() => {
    if (input instanceof HTMLInputElement) input.focus();
  }, [error]);

  async function send(form: HTMLFormElement): Promise<void> {
    try {
      await onSubmit(answersOf(form));
    } catch (refusal) {
      throw inOwnWords(refusal, form, blame);
    }
  }
  return (
    <form
      ref={element}
      class="stack"
      onInput={clear}
      onSubmit={event => {
        event.preventDefault();
        const form = event.currentTarget;
        run(() => send(form));
      }}
    >
      <Submitting value={busy}>
        <Refused value={problem}>{children}</Refused>
      </Submitting>
      <Problem error={problem ? undefined : error} />
      <Button look="primary" disabled={busy || !ready}>
        {submit}
      </Button>
    </form>
  );
}

type InputProps = {
  /** The path in the command that it fills, such as `bowlers[1].handicap`, where that is not its name. */
  readonly fills?: string;
} & InputHTMLAttributes<HTMLInputElement>;

/** An input, followed by the refusal that is about it. Without a label of its own it needs an `aria-label`. */
export function Input({ fills, ...input }: InputProps): VNode {
  const id = useId();
  const refused = useContext(Refused);
  const problem = refused?.field === input.name ? refused : undefined;
  return (
    <>
      <input
        autocomplete="off"
        data-fills={fills}
        {...input}
        {...(problem && { 'aria-invalid': true, 'aria-describedby': id })}
      />
      {problem && (
        <p id={id} class="notice bad small" role="alert">
          {problem.message}
        </p>
      )}
    </>
  );
}

export function Field({
  label,
  hint,
  ...input
}: { readonly label: string; readonly hint?: string } & InputProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Input id={id} aria-describedby={hint && `${id}-hint`} {...input} />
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
  readonly options: readonly (readonly [value: string | number, text: string])[];
  /** The value to begin with, if not the first. */
  readonly chosen?: string;
  readonly onChange?: (value: string) => void;
}

export function Choice({ label, name, options, chosen, onChange }: ChoiceProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} name={name} onChange={event => onChange?.(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value} {...(value === chosen && { defaultSelected: true })}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
