import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { concat, of } from 'rxjs';
import { questionsOf, withAnswer } from '../../errors/question.js';
import type { ImportReport } from '../../files/import-report.js';
import type { SheetOptions } from '../../files/sheets/options.js';
import { bytesOf } from '../browser/file-bytes.js';
import { client } from '../browser/server.js';
import { operatorToken } from '../browser/tokens.js';
import { ImportOutcome } from '../sheets/import-outcome.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { answersOf, Field, Form, type Answers } from '../ui/form.js';
import { Questions } from '../ui/questions.js';
import { Loading, Problem } from '../ui/states.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

interface Props {
  readonly file: File;
  /** How to read it, if it is a score sheet. */
  readonly sheet?: SheetOptions;
}

export function ImportButton(props: Props): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="download" onClick={() => setOpen(true)}>
        Store these games
      </Button>
      {open && (
        <Dialog title="Store these games" onClose={() => setOpen(false)}>
          <Import {...props} />
        </Dialog>
      )}
    </>
  );
}

const noAnswers: Answers = { text: () => undefined, number: () => undefined };

function Import({ file, sheet }: Props): VNode {
  const known = useCurrent(operatorToken);
  const [report, setReport] = useState<ImportReport>();
  const [previewed, setPreviewed] = useState(known === null ? undefined : noAnswers);

  const [answered, setAnswered] = useState(sheet);

  const send = async ({ text }: Answers, dryRun: boolean): Promise<ImportReport> => {
    const token = known ?? text('token');
    const options = { ...answered, token, dryRun, league: text('league'), update: text('update') !== undefined };
    const answer = await client.import(await bytesOf(file), options);
    operatorToken.next(token ?? null);
    return answer;
  };
  // Null while it is being made, which for a season takes some seconds.
  const preview = useLatest(
    () => (previewed ? concat(of(null), send(previewed, true)) : of(undefined)),
    [previewed, answered],
  );
  const questions = questionsOf(preview.error);
  const previewForm = ({ currentTarget }: { currentTarget: HTMLInputElement | HTMLButtonElement }): void =>
    setPreviewed(currentTarget.form ? answersOf(currentTarget.form) : undefined);
  async function store(answers: Answers): Promise<void> {
    try {
      setReport(await send(answers, false));
    } catch (error) {
      if (questionsOf(error).length === 0) throw error;
      // The preview puts the questions as choices.
      setPreviewed(answers);
    }
  }

  if (report) {
    return (
      <>
        <ImportOutcome report={report} />
        <a class="button primary" href="/">
          See the games
        </a>
      </>
    );
  }
  return (
    <Form submit="Store" ready={questions.length === 0} onSubmit={store}>
      <p>They join the list and the standings. A game that is already there is not counted twice.</p>
      {known === null && (
        <Field label="Operator’s token" name="token" required hint="The server prints it when it starts." />
      )}
      {sheet && <Field label="League" name="league" placeholder="Optional" onInput={() => setPreviewed(undefined)} />}
      {sheet && (
        <label class="check">
          <input type="checkbox" name="update" onChange={known === null ? undefined : previewForm} /> Record changed
          rows as corrections
        </label>
      )}
      <Questions questions={questions} onAnswer={choice => setAnswered(withAnswer(answered ?? {}, choice))} />
      {questions.length === 0 && <Problem error={preview.error} />}
      {preview.value === null && !preview.error ? (
        <Loading what="the preview" />
      ) : preview.value && !preview.error ? (
        <ImportOutcome report={preview.value} preview />
      ) : (
        <button type="button" class="button" onClick={previewForm}>
          Preview
        </button>
      )}
    </Form>
  );
}
