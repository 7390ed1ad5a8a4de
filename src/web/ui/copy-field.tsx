import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from './button.js';

export function CopyField({ label, text }: { readonly label: string; readonly text: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => setCopied(false), [text]);

  const copy = (): void => {
    input.current?.select();
    // Plain HTTP has no clipboard API. Where this fails too, the text is left selected.
    setCopied(document.execCommand('copy'));
  };

  return (
    <div class="copy-field">
      <input ref={input} readOnly value={text} aria-label={label} onFocus={event => event.currentTarget.select()} />
      <Button icon={copied ? 'check' : 'copy'} onClick={copy}>
        <span aria-live="polite">{copied ? 'Copied' : 'Copy'}</span>
      </Button>
    </div>
  );
}
