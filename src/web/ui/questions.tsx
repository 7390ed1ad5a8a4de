import type { VNode } from 'preact';
import type { Choice, Question } from '../../errors/question.js';
import { Button } from './button.js';

interface Props {
  readonly questions: readonly Question[];
  readonly onAnswer: (choice: Choice) => void;
}

/** What must be settled before anything is stored, with a button for each answer. */
export function Questions({ questions, onAnswer }: Props): VNode {
  return (
    <>
      {questions.map(({ id, text, choices }) => (
        <div key={id} class="question notice caution stack tight" role="group" aria-label={text}>
          <p role="alert">{text}</p>
          <div class="row">
            {choices.map(choice => (
              <Button key={choice.label} onClick={() => onAnswer(choice)}>
                {choice.label}
              </Button>
            ))}
          </div>
        </div>
      ))}
    </>
  );
}
