import { isPacked } from '../../files/packed/header.js';
import { unpacked } from '../../files/packed/unpack.js';
import { builtIn } from '../../games/stream-types.js';
import { enclosuresOf } from '../../history/evidence.js';
import { formatHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import { versionsIn } from '../../services/proof/filed-versions.js';
import { blobInput } from './blob-input.js';

/** What a history file holds. Its events stay in blobs, which pass between threads without being copied. */
export interface Contents {
  /** The file, unpacked. */
  readonly plain: Blob;
  /** Its events as canonical lines. */
  readonly lines: Blob;
  /** Where each history lies in `lines`. A file of receipts has none. */
  readonly histories: readonly { readonly game: string; readonly start: number; readonly end: number }[];
  readonly receipts: string;
}

/** A task of the audit's worker. */
export async function contentsOf(
  { file }: { readonly file: File },
  onProgress: (share: number) => void,
): Promise<Contents> {
  const given = blobInput(file);
  const plain = (await isPacked(given)) ? await blobOf(await unpacked(builtIn, given)) : file;
  const enclosures = await enclosuresOf(blobInput(plain, file.name));
  const { receipts, alone } = enclosures;

  const encoder = new TextEncoder();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const histories: Contents['histories'][number][] = [];
  for await (const { game, lines } of alone ? [] : versionsIn(blobInput(plain, file.name, onProgress), enclosures)) {
    const part = encoder.encode(formatHistory(lines));
    const start = histories.at(-1)?.end ?? 0;
    parts.push(part);
    histories.push({ game, start, end: start + part.length });
  }
  return { plain, lines: new Blob(parts), histories, receipts };
}

async function blobOf(input: Input): Promise<Blob> {
  const chunks: BlobPart[] = [];
  for await (const chunk of input.chunks()) chunks.push(chunk as Uint8Array<ArrayBuffer>);
  return new Blob(chunks);
}
