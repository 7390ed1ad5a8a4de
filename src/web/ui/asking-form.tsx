import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { questionsOf, type Answers, type Choice, type Question } from '../../errors/question.js';
import { Form, type Answers as Typed } from './form.js';
import { Questions } from './questions.js';

type Props = Omit<Parameters<typeof Form>[0], 'onSubmit'> & {
  readonly onSubmit: (typed: Typed, answers: Answers) => unknown;
};

/** A form that may be refused with questions. It shows their choices, and is sent again once all are answered. */
export function AskingForm({ onSubmit, ready = true, children, ...form }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const answers = useRef<Answers>({});
  const [open, setOpen] = useState<readonly Question[]>([]);
  useLayoutEffect(
    () => box.current?.querySelector<HTMLElement>('.question')?.scrollIntoView({ block: 'nearest' }),
    [open],
  );

  const submit = async (typed: Typed): Promise<void> => {
    try {
      await onSubmit(typed, answers.current);
      answers.current = {};
    } catch (error) {
      if (questionsOf(error).length === 0) throw error;
      setOpen(questionsOf(error));
    }
  };
  const answer = (choice: Choice): void => {
    const left = open.filter(({ choices }) => !choices.includes(choice));
    answers.current = { ...answers.current, ...choice.options.answers };
    setOpen(left);
    if (left.length === 0) box.current?.querySelector('form')?.requestSubmit();
  };
  // The questions and their answers were about what the form held before.
  const forget = (): void => {
    answers.current = {};
    setOpen([]);
  };
  return (
    <div ref={box} onInput={forget}>
      <Form {...form} ready={ready && open.length === 0} onSubmit={submit}>
        {children}
        <Questions questions={open} onAnswer={answer} />
      </Form>
    </div>
  );
}
