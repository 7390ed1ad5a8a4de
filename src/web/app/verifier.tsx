import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { address, useTitle } from '../browser/navigation.js';
import { dropped } from '../files/dropped.js';
import { FileChooser, FileDrop } from '../files/file-drop.js';
import { FileHeader } from '../files/file-page.js';
import { HistoryFile } from '../files/history-file.js';
import { Field } from '../ui/form.js';
import { Blank } from '../ui/states.js';
import { useCurrent } from '../ui/use-latest.js';

const keyPattern = /^[0-9a-f]{64}$/;

/** The whole of the file that `scorebook verifier` writes. */
export function Verifier(): VNode {
  const [url, opened] = [useCurrent(address), useCurrent(dropped)];
  const [typed, setTyped] = useState(document.querySelector<HTMLMetaElement>('meta[name=trusted-key]')?.content ?? '');
  // A key is often read from paper, or wrapped by a mail program.
  const key = typed.replace(/\s/g, '').toLowerCase() || undefined;
  const isMistyped = key !== undefined && !keyPattern.test(key);
  useTitle(opened?.file.name ?? 'Verifier');
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href} alt="" width="30" height="30" />
          Scorebook verifier
        </span>
      </header>
      <main class="stack verifier">
        <section class="card stack tight unprinted">
          <Field
            label="Key to trust"
            name="key"
            value={typed}
            spellcheck={false}
            onInput={event => setTyped(event.currentTarget.value)}
            hint="The public key of whoever signs the receipts. Anyone can make a key, so use one that you had before the quarrel."
          />
          {isMistyped && (
            <p class="notice bad small" role="alert">
              A public key is 64 digits from 0 to 9 and a to f. Nothing is audited until it is mended or removed.
            </p>
          )}
        </section>
        {!opened && <Invitation />}
        {opened?.contents && !isMistyped && (
          <div key={opened} class="stack">
            <FileHeader {...opened} />
            <HistoryFile
              key={key}
              contents={opened.contents}
              tab={url.pathname === '/replay' ? 'replay' : 'audit'}
              query={url.searchParams}
              signer={key}
            />
          </div>
        )}
        <details class="quiet small unprinted">
          <summary>Licences</summary>
          <pre>{document.querySelector<HTMLTemplateElement>('#licences')?.content.textContent}</pre>
        </details>
      </main>
      <FileDrop />
    </>
  );
}

function Invitation(): VNode {
  return (
    <div class="drop-zone">
      <Blank icon="file" heading="h1" title="Drop a history, a packed file or evidence here">
        <p>It is audited and replayed on this device. This page uses no network, and keeps nothing.</p>
        <FileChooser look="button primary">Choose a file</FileChooser>
      </Blank>
    </div>
  );
}
