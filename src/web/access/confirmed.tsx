import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';

interface Props {
  /** The button's text, such as "Revoke". */
  readonly action: string;
  /** What it is done to, where the button leaves that out. */
  readonly what?: string;
  readonly onConfirm: () => unknown;
  /** What will come of it. */
  readonly children: ComponentChildren;
}

/** A button for what cannot be undone. It asks first. */
export function Confirmed({ action, what, onConfirm, children }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const confirm = async (): Promise<void> => {
    await onConfirm();
    setAsking(false);
  };
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        {action}
        {what && <span class="unseen"> {what}</span>}
      </Button>
      {asking && (
        <Dialog title={`${action}${what ? ` ${what}` : ''}?`} onClose={() => setAsking(false)}>
          {children}
          <Form submit={`Yes, ${action.toLowerCase()}`} onSubmit={confirm} />
        </Dialog>
      )}
    </>
  );
}
