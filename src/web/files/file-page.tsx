import type { ComponentChildren, VNode } from 'preact';
import { useTitle } from '../browser/navigation.js';
import { Blank } from '../ui/states.js';
import { useCurrent } from '../ui/use-latest.js';
import { dropped, type Dropped } from './dropped.js';
import { FileChooser } from './file-drop.js';
import { HistoryFile } from './history-file.js';
import { ImportButton } from './import-button.js';
import { SheetFile } from './sheet-file.js';

interface Props {
  readonly tab: 'replay' | 'audit';
  readonly query: URLSearchParams;
}

export function FilePage({ tab, query }: Props): VNode {
  const opened = useCurrent(dropped);
  useTitle(opened?.file.name ?? 'Audit a file');
  if (!opened) {
    return (
      <div class="stack">
        <h1>Audit or replay a file</h1>
        <div class="drop-zone">
          <Blank icon="file" title="Drop a file anywhere on the page">
            <p>
              A score sheet (CSV, TSV, text or .xlsx) is checked ball by ball. A history or a file of evidence is
              replayed and audited. A receipt is checked against the game here. Nothing is stored.
            </p>
            <FileChooser look="button primary">Choose a file</FileChooser>
          </Blank>
        </div>
      </div>
    );
  }

  const { file, contents, kind } = opened;
  const header = (action: ComponentChildren): VNode => <FileHeader {...opened}>{action}</FileHeader>;
  return (
    <div key={opened} class="stack">
      {contents && header(kind !== 'Receipts' && kind !== 'File' && <ImportButton file={file} />)}
      {contents ? (
        <HistoryFile contents={contents} tab={tab} query={query} />
      ) : (
        <SheetFile file={file} header={header} />
      )}
    </div>
  );
}

export function FileHeader({ file, kind, children }: Dropped & { readonly children?: ComponentChildren }): VNode {
  return (
    <header class="game-header">
      <div class="game-title">
        <h1>{file.name}</h1>
        <p class="quiet small">{kind}</p>
      </div>
      <div class="row unprinted">
        <FileChooser look="button">Choose another</FileChooser>
        {children}
      </div>
    </header>
  );
}
