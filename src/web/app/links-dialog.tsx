import type { VNode } from 'preact';
import { HeldLinks } from '../access/held-links.js';
import { howEnded } from '../browser/handover.js';
import { client } from '../browser/server.js';
import { operatorToken } from '../browser/tokens.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form, type Answers } from '../ui/form.js';
import { useCurrent } from '../ui/use-latest.js';

export function LinksDialog({ onClose }: { readonly onClose: () => void }): VNode {
  const isOperator = useCurrent(operatorToken) !== null;
  const enter = async ({ text }: Answers): Promise<void> => {
    const token = text('token') ?? '';
    const access = await client.access({ token }).catch((error: unknown) => {
      if (howEnded(error) || !hasCode(error, 'access.invalid-token')) throw error;
    });
    if (access?.role !== 'operator') throw new ScorebookError('access.forbidden', "This is not the operator's token.");
    operatorToken.next(token);
    onClose();
  };

  return (
    <Dialog title="Your links" onClose={onClose}>
      <HeldLinks onLeave={onClose} />
      {!isOperator && (
        <>
          <h3>Are you the operator?</h3>
          <p>The operator can import files, and correct, settle, void or hide any game, imported ones included.</p>
          <Form submit="Keep it in this browser" onSubmit={enter}>
            <Field
              label="Operator’s token"
              name="token"
              type="password"
              required
              hint="The server prints it when it starts."
            />
          </Form>
        </>
      )}
    </Dialog>
  );
}
