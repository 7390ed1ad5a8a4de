import type { ComponentChildren, VNode } from 'preact';
import { SheetReport } from '../audit/sheet-report.js';
import { Reading } from '../sheets/reading.js';
import { useReading } from '../sheets/use-reading.js';
import { Failed, Loading } from '../ui/states.js';
import { ImportButton } from './import-button.js';

interface Props {
  readonly file: File;
  readonly header: (action: ComponentChildren) => VNode;
}

export function SheetFile({ file, header }: Props): VNode {
  const { shown, usable, error } = useReading(file);
  return (
    <>
      {header(usable && <ImportButton file={file} sheet={usable} />)}
      {error !== undefined && <Failed title="This file could not be audited" error={error} />}
      {!shown && !error && <Loading what="the sheet" />}
      {shown && <Reading {...shown} />}
      {usable && <SheetReport file={file} options={usable} />}
    </>
  );
}
