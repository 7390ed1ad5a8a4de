import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SheetOptions, SheetReading } from '../../files/sheets/options.js';
import { SheetReport } from '../audit/sheet-report.js';
import { client } from '../shell/server.js';
import { stored } from '../shell/stored.js';
import { Failed, Loading } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';
import { bytesOf } from './dropped.js';
import { ImportButton } from './import-button.js';
import { Reading } from './reading.js';

interface Understood {
  readonly reading: SheetReading;
  readonly options: SheetOptions;
}

interface Props {
  readonly file: File;
  readonly header: (action: ComponentChildren) => VNode;
}

export function SheetFile({ file, header }: Props): VNode {
  const [chosen, choose] = useState<SheetOptions>();
  const { value, error } = useLatest(() => understand(file, chosen), [file, chosen]);
  const readable = value && !error && !value.reading.problem;
  return (
    <>
      {header(readable && <ImportButton file={file} sheet={value.options} />)}
      {error !== undefined && <Failed title="This file could not be audited" error={error} />}
      {!value && !error && <Loading what="the sheet" />}
      {value && <Reading {...value} options={chosen ?? value.options} onChange={choose} />}
      {readable && <SheetReport file={file} options={value.options} />}
    </>
  );
}

/** What was chosen for a sheet is remembered for any with the same headers. Its encoding may not hold for the next. */
export async function understand(file: File, chosen: SheetOptions | undefined): Promise<Understood> {
  const bytes = await bytesOf(file);
  const unaided = await client.describeSheet(bytes);
  const headers = unaided.columns.map(({ header }) => header).join();
  const memory = headers ? stored<SheetOptions>('localStorage', `sheet.${headers}`, {}) : undefined;
  const options = chosen ?? memory?.value ?? {};
  const reading = Object.keys(options).length > 0 ? await client.describeSheet(bytes, options) : unaided;
  if (chosen) memory?.next({ columns: chosen.columns, dateOrder: chosen.dateOrder });
  return { reading, options };
}
