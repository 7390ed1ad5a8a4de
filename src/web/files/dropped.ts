import { BehaviorSubject } from 'rxjs';
import { enclosuresOf, type Enclosures } from '../../history/evidence.js';
import { isHistory, parseHistories, type FiledHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import type { Text } from '../../io/text.js';
import { isPacked } from '../../files/packed/header.js';
import { navigate } from '../shell/navigation.js';
import { request } from '../shell/server.js';

/** What a history file holds. A file of receipts has no histories. */
export interface Contents {
  readonly bytes: Blob;
  readonly histories: readonly FiledHistory[];
  readonly receipts: string;
}

interface Dropped {
  readonly file: File;
  /** Nothing for a score sheet. */
  readonly contents: Promise<Contents> | undefined;
  readonly kind: 'Score sheet' | 'Exported history' | 'Exported league' | 'Evidence' | 'Receipts';
}

/** The page can draw between one batch and the next. */
const batchLines = 4000;
const chunkSize = 64 * 1024;

/** The file that was last given to the page. It lasts until a reload. */
export const dropped = new BehaviorSubject<Dropped | undefined>(undefined);

export async function openFile(file: File): Promise<void> {
  // What cannot be read, such as a folder, goes to the audit, which says so.
  const input = inputOf(file);
  const packed = await isPacked(input).catch(() => false);
  const enclosures = packed
    ? { receipts: '', alone: false, repeated: new Map() }
    : await isHistory(input)
        .then(is => (is ? enclosuresOf(input) : undefined))
        .catch(() => undefined);
  const contents = enclosures && gather(file, packed, enclosures);
  contents?.catch(() => undefined);
  const kind = kindOf(
    enclosures,
    await file
      .slice(0, 2000)
      .text()
      .catch(() => ''),
  );
  dropped.next({ file, contents, kind });
  navigate(kind === 'Exported history' ? '/replay' : '/audit');
}

function inputOf(file: File): Input {
  async function* chunks(): AsyncIterable<Uint8Array> {
    for (let start = 0; start < file.size; start += chunkSize)
      yield new Uint8Array(await file.slice(start, start + chunkSize).arrayBuffer());
  }
  return { name: file.name, size: file.size, chunks, text: () => textOf(file) };
}

function kindOf(enclosures: Enclosures | undefined, start: string): Dropped['kind'] {
  if (!enclosures) return 'Score sheet';
  if (enclosures.alone) return 'Receipts';
  if (enclosures.receipts) return 'Evidence';
  return start.includes('"LeagueStarted"') ? 'Exported league' : 'Exported history';
}

async function gather(file: File, packed: boolean, { receipts, alone }: Enclosures): Promise<Contents> {
  const bytes = await bytesOf(file);
  const unpacked = packed && (await request('/api/unpack', { method: 'POST', body: bytes })).text;
  const input = inputOf(unpacked ? new File([unpacked], file.name) : file);
  const histories: FiledHistory[] = [];
  for await (const history of alone ? [] : parseHistories(input)) histories.push(history);
  return { bytes, histories, receipts };
}

/** A browser refuses to read a file that has changed since it was chosen, and would report that as a network fault. */
export async function bytesOf(file: File): Promise<Blob> {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch (cause) {
    throw new Error(`${file.name} has changed since it was chosen, or cannot be read. Choose it again.`, { cause });
  }
}

/** Only histories are read here. They are UTF-8 or have a byte-order mark, which the browser heeds. */
async function textOf(file: File): Promise<Text> {
  const read = (part: Blob): Promise<string> =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener('loadend', () =>
        typeof reader.result === 'string' ? resolve(reader.result) : reject(reader.error),
      );
      reader.readAsText(part);
    });
  async function* lines(): AsyncGenerator<readonly string[]> {
    const all = (await read(file)).split(/\r\n?|\n/);
    for (let start = 0; start < all.length; start += batchLines) {
      yield all.slice(start, start + batchLines);
      await new Promise(resolve => setTimeout(resolve));
    }
  }
  return { encoding: 'utf-8', mediaType: file.type, start: await read(file.slice(0, 200_000)), lines };
}
