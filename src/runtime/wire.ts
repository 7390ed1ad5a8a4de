// How an operation's input travels in a request. The client writes it and the server reads it.

/** Options that are sent as headers. */
export const headerNames = { commandId: 'Idempotency-Key', expectedRevision: 'If-Match' } as const;

/** Options that are records. Each entry is one `NAME=VALUE` parameter, under the option's name in the singular. */
export const pairNames = { claims: 'claim', columns: 'column', answers: 'answer' } as const;

/** The option that is sent as JSON, since it is nested. */
export const jsonName = 'where';

/** The parameter that says how much of an uploaded body is a receipt, which then stands in front of the file. */
export const receiptBytes = 'receiptBytes';

/**
 * Stands in the path for a name that a path cannot carry, which is then a parameter of the query. Browsers resolve
 * dots, and proxies decode slashes.
 */
export const placeholder = '-';

function fitsInPath(text: string): boolean {
  return !/^\.*$|[/\\%?#]/.test(text) && text !== placeholder;
}

/** A path such as `/api/leagues/:name` with its parameters filled in. Those that do not fit go in its query. */
export function pathWith(pattern: string, values: Readonly<Record<string, unknown>>): string {
  const query = new URLSearchParams();
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
    const text = String(values[name]);
    if (fitsInPath(text)) return encodeURIComponent(text);
    query.set(name, text);
    return placeholder;
  });
  return String(query) ? `${path}?${query.toString()}` : path;
}

export function parametersOf(pattern: string): string[] {
  return pattern.match(/(?<=:)\w+/g) ?? [];
}
