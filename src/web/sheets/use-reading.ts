import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Lazy } from '../../concurrency/lazy.js';
import type { SheetOptions, SheetReading } from '../../files/sheets/options.js';
import { bytesOf } from '../browser/file-bytes.js';
import { client } from '../browser/server.js';
import { stored } from '../browser/stored.js';
import { useLatest } from '../ui/use-latest.js';

interface Understood {
  readonly reading: SheetReading;
  readonly options: SheetOptions;
  readonly remember: () => void;
}

interface SheetInHand {
  /** What `Reading` shows. Until the server has answered a choice, `reading` is that of the choice before. */
  readonly shown:
    | {
        readonly reading: SheetReading;
        readonly options: SheetOptions;
        readonly onChange: (options: SheetOptions) => void;
      }
    | undefined;
  /** The latest choice, once it is known to read the sheet. Nothing may be stored by any other. */
  readonly usable: SheetOptions | undefined;
  readonly error: unknown;
}

/** How a sheet is read, with what the user chooses. */
export function useReading(file: File): SheetInHand {
  const [chosen, onChange] = useState<SheetOptions>();
  const unaided = useMemo(() => new Lazy(async () => client.describeSheet(await bytesOf(file))), [file]);
  const { value, error } = useLatest(async () => understand(file, await unaided.get(), chosen), [file, chosen]);
  useLayoutEffect(() => {
    if (chosen) value?.remember();
  }, [value]);
  const options = chosen ?? value?.options ?? {};
  const isUsable = value?.options === options && !error && !value.reading.problem;
  return {
    shown: value && { reading: value.reading, options, onChange },
    usable: isUsable ? options : undefined,
    error,
  };
}

/** What was chosen for a sheet is remembered for any with the same headers. Its encoding may not hold for the next. */
async function understand(file: File, unaided: SheetReading, chosen: SheetOptions | undefined): Promise<Understood> {
  const headers = unaided.columns.map(({ header }) => header).join();
  const memory = headers ? stored<SheetOptions>('localStorage', `sheet.${headers}`, {}) : undefined;
  const options = chosen ?? memory?.value ?? {};
  const reading = Object.keys(options).length > 0 ? await client.describeSheet(await bytesOf(file), options) : unaided;
  return { reading, options, remember: () => memory?.next({ columns: options.columns, dateOrder: options.dateOrder }) };
}
