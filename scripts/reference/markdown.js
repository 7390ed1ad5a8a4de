export const code = text => `\`${text}\``;

export const codes = texts => texts.map(code).join(', ');

export const list = items => items.map(item => `- ${item}`).join('\n');

export function table(header, rows) {
  const line = cells => `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [header, header.map(() => '-'), ...rows].map(line).join('\n');
}

/** A map from each key to the items that have it, in their order. Node 20 has no `Map.groupBy`. */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
