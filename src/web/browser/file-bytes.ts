/** A browser refuses to read a file that has changed since it was chosen, and would report that as a network fault. */
export async function bytesOf(file: File): Promise<Blob> {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch (cause) {
    throw new Error(`${file.name} has changed since it was chosen, or cannot be read. Choose it again.`, { cause });
  }
}
