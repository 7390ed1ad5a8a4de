import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Signed } from '../../domain/bowling/commands.js';
import { once } from '../browser/once.js';
import { ownName } from '../browser/tokens.js';
import { Button } from '../ui/button.js';
import { answersOf, Field, Form, type Answers } from '../ui/form.js';
import { Changes, Preview, type Changed } from './changes.js';

/** Stands in for who and why in a preview, which neither can change. */
export const unsigned: Signed = { by: 'Secretary', reason: 'Preview' };

export interface Writing {
  readonly dryRun?: boolean;
  readonly commandId?: string;
  readonly answers?: Readonly<Record<string, string>>;
}

interface Props<Command> {
  readonly submit: string;
  /** Nothing while the answers are too few. */
  readonly command: (answers: Answers, signed: Signed) => Command | undefined;
  readonly send: (command: Command, options: Writing) => Promise<Changed>;
  readonly onDone: () => void;
  readonly children?: ComponentChildren;
}

/** A change to the record, with who and why. It shows what it changes while it is typed, and again once it is made. */
export function SignedForm<Command>({ submit, command, send, onDone, children }: Props<Command>): VNode {
  const fields = useRef<HTMLDivElement>(null);
  const [proposal, setProposal] = useState<Command>();
  const [made, setMade] = useState<Changed>();
  const read = (): void => {
    const form = fields.current?.closest('form');
    setProposal(form ? command(answersOf(form), unsigned) : undefined);
  };
  useLayoutEffect(read, []);

  if (made) {
    return (
      <>
        <Changes title="Recorded. This has changed" {...made} />
        <Button look="primary" onClick={onDone}>
          Done
        </Button>
      </>
    );
  }
  const record = async (answers: Answers): Promise<void> => {
    const signed = signatureIn(answers);
    const given = command(answers, signed);
    if (given === undefined) return;
    setMade(await once(given, commandId => send(given, { commandId })));
    ownName.next(signed.by);
  };
  return (
    <Form submit={submit} ready={proposal !== undefined} onSubmit={record}>
      <div ref={fields} class="stack" onInput={read}>
        {children}
        <Signature />
      </div>
      <Preview of={proposal} rehearse={given => send(given, { dryRun: true })} />
    </Form>
  );
}

export function Signature(): VNode {
  return (
    <div class="fields">
      <Field label="Reason" name="reason" required />
      <Field label="Your name" name="by" required defaultValue={ownName.value} />
    </div>
  );
}

export function signatureIn({ text }: Answers): Signed {
  return { by: text('by') ?? '', reason: text('reason') ?? '' };
}
