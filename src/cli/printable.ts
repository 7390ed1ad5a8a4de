// Control characters, line separators, and marks that reorder the text around them.
const unprintable = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what a terminal would obey. The spelling is JSON's own, so JSON text keeps its value. */
export function printableText(text: string): string {
  return text.replace(unprintable, each => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A copy of plain data in which every string, keys included, is printable. */
export function printable<Value>(value: Value): Value {
  if (typeof value === 'string') return printableText(value) as Value;
  if (Array.isArray(value)) return value.map(printable) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(printable)) as Value;
}

export function printableJson(value: unknown): string {
  return printableText(JSON.stringify(value));
}
