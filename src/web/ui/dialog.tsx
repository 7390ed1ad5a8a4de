import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.js';

interface Props {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <div class="stack">
        <header class="row apart">
          <h2 id={heading}>{title}</h2>
          <Button icon="close" label="Close" look="plain" onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** Whether a key press belongs to a form or a dialog, and so is no shortcut. */
export function isTaken(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.matches('input:not([type=range]), select, textarea');
  return typing || isDialogOpen();
}

export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
