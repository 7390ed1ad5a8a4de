import { BehaviorSubject } from 'rxjs';
import { otherRoutes } from '../../client/routes.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { isPacked } from '../../files/packed/header.js';
import { isHistory } from '../../history/file.js';
import { categoryOf } from '../../history/streams.js';
import { bytesOf } from '../browser/file-bytes.js';
import { isVerifier } from '../browser/inline-worker.js';
import { navigate } from '../browser/navigation.js';
import { request } from '../browser/server.js';
import { blobInput } from '../checker/blob-input.js';
import type { Contents } from '../checker/contents.js';
import { inWorker, type Watching } from '../checker/in-worker.js';

export interface Dropped {
  readonly file: File;
  /** Nothing for a score sheet, and an error for a history that cannot be read. */
  readonly contents: Contents | Error | undefined;
  readonly kind: 'Score sheet' | 'Exported history' | 'Exported league' | 'Evidence' | 'Receipts' | 'File';
}

/** The file that was last given to the page. It lasts until a reload. */
export const dropped = new BehaviorSubject<Dropped | undefined>(undefined);

/** While a file is being opened, the share of it that has been read. */
export const reading = new BehaviorSubject<number | undefined>(undefined);

let latest: AbortController | undefined;

export async function openFile(file: File): Promise<void> {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  reading.next(0);
  const contents = await read(file, { signal, onProgress: share => reading.next(share) }).catch(
    (error: Error) => error,
  );
  if (signal.aborted) return;
  const kind = kindOf(contents);
  reading.next(undefined);
  dropped.next({ file, contents, kind });
  navigate(kind === 'Exported history' ? '/replay' : '/audit');
}

async function read(given: File, watching: Watching): Promise<Contents | undefined> {
  const input = blobInput(given);
  // What cannot be read, such as a folder, goes the way of a sheet, whose audit says so.
  const packed = await isPacked(input).catch(() => false);
  if (!packed && !(await isHistory(input).catch(() => false))) {
    if (!isVerifier) return undefined;
    throw new Error(`${given.name} is no history, packed file or evidence. For a score sheet, use "scorebook audit".`);
  }
  const file = new File([await bytesOf(given)], given.name);
  try {
    return await inWorker('contentsOf', { file }, watching);
  } catch (error) {
    if (isVerifier || !packed || !hasCode(error, 'history.too-new')) throw error;
    // Only a game's rules can unpack it, and the server may have some that the page lacks.
    const [method, path = ''] = otherRoutes.unpack.route.split(' ');
    const { text } = await request(path, { method, body: file });
    return inWorker('contentsOf', { file: new File([text], file.name) }, watching);
  }
}

function kindOf(contents: Dropped['contents']): Dropped['kind'] {
  if (!contents) return 'Score sheet';
  if (contents instanceof Error) return 'File';
  if (contents.histories.length === 0) return 'Receipts';
  if (contents.receipts) return 'Evidence';
  return contents.histories.some(({ game }) => categoryOf(game) === 'league') ? 'Exported league' : 'Exported history';
}
