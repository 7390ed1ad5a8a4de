// Control characters, line separators, and marks that reorder the text around them.
const unprintable = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what a terminal would obey. The spelling is JSON's own, so JSON text keeps its value. */
export function printableText(text: string): string {
  return text.replace(unprintable, each => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Plain data in which every string, keys included, is printable. Nearly all data is, and is given back as it is. */
export function printable<Value>(value: Value): Value {
  if (isPrintable(value)) return value;
  if (typeof value === 'string') return printableText(value) as Value;
  if (Array.isArray(value)) return value.map(printable) as Value;
  return Object.fromEntries(Object.entries(value as object).map(printable)) as Value;
}

function isPrintable(value: unknown): boolean {
  if (typeof value === 'string') return value.search(unprintable) < 0;
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) return value.every(isPrintable);
  for (const key in value) if (!isPrintable(key) || !isPrintable(value[key as keyof object])) return false;
  return true;
}

export function printableJson(value: unknown): string {
  return printableText(JSON.stringify(value));
}
