/** A file. Await it for the whole, or iterate over it for pieces to write one after another. */
export type Download<Content> = Promise<Content> & AsyncIterable<Content>;

/** Nothing is read until it is awaited or iterated. */
export function downloadOf(pieces: () => AsyncIterable<string | Uint8Array>): Download<string | Uint8Array> {
  let gathering: Promise<string | Uint8Array> | undefined;
  const whole = (): Promise<string | Uint8Array> => (gathering ??= gather(pieces()));
  return {
    // oxlint-disable-next-line unicorn/no-thenable -- It is meant to be awaited.
    then: (resolved, rejected) => whole().then(resolved, rejected),
    catch: rejected => whole().catch(rejected),
    finally: settled => whole().finally(settled),
    [Symbol.toStringTag]: 'Download',
    [Symbol.asyncIterator]: () => pieces()[Symbol.asyncIterator](),
  };
}

/** A file of bytes comes in one piece. */
async function gather(pieces: AsyncIterable<string | Uint8Array>): Promise<string | Uint8Array> {
  let text = '';
  for await (const piece of pieces) {
    if (typeof piece !== 'string') return piece;
    text += piece;
  }
  return text;
}
