import { headerNames, jsonName, pairNames, parametersOf, pathWith, receiptBytes } from '../runtime/wire.js';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import type { ImportOptions, ImportReport } from '../files/import-report.js';
import type { Input } from '../runtime/input.js';
import type { FileResult } from '../runtime/operation.js';
import { newCommandId, type Http } from './http.js';

/** What the client has to know of an operation's place in HTTP. */
export interface ClientRoute {
  readonly route: string;
  /** The argument that is the request's body, or `options` for all that is not in the path. */
  readonly body?: string;
  /** The fields of an argument that is an object, which are parameters of the query. */
  readonly fields?: Readonly<Record<string, readonly string[]>>;
  readonly wrap?: string;
  readonly takesCommandId?: true;
  readonly givesFile?: true;
}

/** Sends an operation's input to its route, and gives what the library would. */
export async function callRoute(http: Http, route: ClientRoute, input: Input, token?: string): Promise<unknown> {
  const [method = '', pattern = ''] = route.route.split(' ');
  // The client's own id covers its own retries.
  const {
    commandId = route.takesCommandId && newCommandId(),
    expectedRevision,
    onProgress,
    ...rest
  } = input as Record<string, unknown>;
  for (const name of parametersOf(pattern)) {
    if (typeof rest[name] !== 'string') throw new ScorebookError('query.invalid', `"${name}" must be text.`);
    delete rest[name];
  }
  const headers: Record<string, string> = {};
  // Headers hold only Latin-1, and lose spaces at their ends.
  if (token !== undefined) headers.authorization = `Bearer ${encodeURI(token.trim())}`;
  if (commandId !== undefined) headers[headerNames.commandId] = encodeURI(textOf('commandId', commandId));
  if (expectedRevision !== undefined)
    headers[headerNames.expectedRevision] = `"${textOf('expectedRevision', expectedRevision)}"`;

  const { [route.body ?? '']: content = {}, ...options } = rest;
  let body = route.body && (await bodyOf(route.body, route.body === 'options' ? options : content));
  if (body instanceof Blob && options.receipt !== undefined) {
    // A league's receipt is too long for an address.
    const receipt = new Blob([typeof options.receipt === 'string' ? options.receipt : jsonOf(options.receipt)]);
    body = new Blob([receipt, body]);
    Object.assign(options, { receipt: undefined, [receiptBytes]: receipt.size });
  }
  const query = route.body === 'options' ? [] : queryOf(options, route.fields);
  const request = { method, headers, query, body, isCommand: commandId !== undefined };
  const path = pathWith(pattern, input);
  if (route.givesFile) return fileOf(await http.request(path, request));

  const answer = await http.json<Input>(path, request);
  const { games, skipped } = answer as Partial<ImportReport>;
  (onProgress as ImportOptions['onProgress'])?.((games?.length ?? 0) + (skipped?.length ?? 0));
  return route.wrap ? (answer[route.wrap] ?? undefined) : answer;
}

function queryOf(options: Input, fields: ClientRoute['fields'] = {}): [string, string][] {
  return Object.entries(options).flatMap(([name, value]): [string, string][] => {
    if (value === undefined) return [];
    const inner = Object(value) as Input;
    if (fields[name]) return queryOf(Object.fromEntries(fields[name].map(field => [field, inner[field]])));
    if (name === jsonName) return [[name, jsonOf(value)]];
    if (!Object.hasOwn(pairNames, name)) return [[name, textOf(name, value)]];
    if (value?.constructor !== Object) throw new ScorebookError('query.invalid', `"${name}" must be an object.`);
    return Object.entries(inner).map(([key, each]) => [pairNames[name as 'claims'], `${key}=${textOf(name, each)}`]);
  });
}

/** Anything else would reach the server as text that it might take for a name. */
function textOf(name: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return String(value);
  throw new ScorebookError('query.invalid', `"${name}" must be text, a number, true or false.`);
}

function jsonOf(value: unknown): string {
  try {
    // A Map would arrive as an empty object, and be taken for one.
    return JSON.stringify(value, (_, each: unknown) => (each instanceof Map ? [...each] : each));
  } catch (cause) {
    throw new ScorebookError('command.invalid', `This cannot be sent as JSON: ${messageOf(cause)}.`, { cause });
  }
}

async function bodyOf(name: string, content: unknown): Promise<string | Blob> {
  if (name !== 'file') return jsonOf(content);
  if (content instanceof Blob) return content;
  if (content instanceof Uint8Array) return new Blob([new Uint8Array(content)]);
  // Importing the module by name would make a bundler for the browser look for it.
  const files = typeof content === 'string' && globalThis.process?.getBuiltinModule('node:fs/promises');
  if (!files) throw new ScorebookError('command.invalid', '"file" must be bytes or a Blob, or in Node a path.');
  const bytes = await files.readFile(content).catch((cause: unknown) => {
    throw new ScorebookError('file.unreadable', `Cannot read ${content}: ${messageOf(cause)}.`, { cause });
  });
  return new Blob([new Uint8Array(bytes)]);
}

function fileOf({ bytes, text, headers }: Awaited<ReturnType<Http['request']>>): Omit<FileResult, 'name' | 'type'> {
  const warnings = headers.get('scorebook-warning')?.split(',') ?? [];
  return {
    pieces: [headers.get('content-type') === 'application/octet-stream' ? bytes : text],
    warnings: warnings.map(warning => decodeURIComponent(warning.trim())),
  };
}
