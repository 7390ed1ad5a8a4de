import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../ui/icon.js';
import { Progress } from '../ui/progress.js';
import { useCurrent } from '../ui/use-latest.js';
import { useWindowEvent } from '../ui/use-window-event.js';
import { openFile, reading } from './dropped.js';

/** Lets a file be dropped anywhere on any page. */
export function FileDrop(): VNode | null {
  const [hovering, setHovering] = useState(false);
  const share = useCurrent(reading);
  useWindowEvent('dragover', event => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setHovering(true);
  });
  useWindowEvent('dragleave', event => setHovering(hovering && event.relatedTarget !== null));
  useWindowEvent('drop', event => {
    const file = event.dataTransfer?.files[0];
    setHovering(false);
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  });

  if (share !== undefined && !hovering) {
    return (
      <div class="file-drop opening">
        <Icon name="file" />
        <Progress label="Reading the file…" share={share} />
      </div>
    );
  }
  if (!hovering) return null;
  return (
    <div class="file-drop">
      <Icon name="file" />
      <h2>Drop the file to audit or replay it</h2>
    </div>
  );
}

export function FileChooser({
  look,
  children,
}: {
  readonly look: string;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <label class={`file-chooser ${look}`}>
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // Lets the same file be chosen again once it has been mended.
          input.value = '';
          if (file) void openFile(file);
        }}
      />
      {children}
    </label>
  );
}
