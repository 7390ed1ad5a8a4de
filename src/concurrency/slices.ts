/** A long list in parts of at most `size`, for work that takes a part at a time. */
export function* slicesOf<Item>(items: readonly Item[], size: number): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
