const finalText = 0x81;
const [inTwoBytes, inEightBytes] = [126, 127];

/**
 * Texts as a server's WebSocket frames (RFC 6455, section 5.2), in one buffer. `ws` makes two writes of each message,
 * and a busy server sends several messages for each input.
 */
export function framesOf(texts: readonly Buffer[]): Buffer {
  const bytes = Buffer.allocUnsafe(texts.reduce((sum, { length }) => sum + headerSize(length) + length, 0));
  let at = 0;
  for (const text of texts) {
    const { length } = text;
    const size = headerSize(length);
    bytes[at] = finalText;
    bytes[at + 1] = size === 2 ? length : size === 4 ? inTwoBytes : inEightBytes;
    if (size === 4) bytes.writeUInt16BE(length, at + 2);
    if (size === 10) bytes.writeBigUInt64BE(BigInt(length), at + 2);
    bytes.set(text, at + size);
    at += size + length;
  }
  return bytes;
}

function headerSize(length: number): 2 | 4 | 10 {
  return length < inTwoBytes ? 2 : length < 65_536 ? 4 : 10;
}
