import type { VNode } from 'preact';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { useCurrent } from '../ui/use-latest.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { client } from './server.js';
import { operatorToken } from './tokens.js';

export function OperatorDialog({ onClose }: { readonly onClose: () => void }): VNode {
  const isOperator = useCurrent(operatorToken) !== null;
  const enter = async ({ text }: Answers): Promise<void> => {
    const token = text('token') ?? '';
    if ((await client.access({ token })).role !== 'operator') {
      throw new ScorebookError('access.forbidden', "This is not the operator's token.");
    }
    operatorToken.next(token);
    onClose();
  };

  return (
    <Dialog title="Operator" onClose={onClose}>
      <p>The operator can import files, and correct, settle, void or hide any game, imported ones included.</p>
      {isOperator ? (
        <>
          <p class="notice good">This browser holds the operator’s token.</p>
          <Button onClick={() => operatorToken.next(null)}>Forget the token</Button>
        </>
      ) : (
        <Form submit="Keep it in this browser" onSubmit={enter}>
          <Field
            label="Operator’s token"
            name="token"
            type="password"
            required
            autofocus
            hint="The server prints it when it starts."
          />
        </Form>
      )}
    </Dialog>
  );
}
