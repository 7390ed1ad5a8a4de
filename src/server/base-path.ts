import { ScorebookError } from '../errors/scorebook-error.js';

declare module 'fastify' {
  interface FastifyInstance {
    /** The path that the page and the API are under, such as `/scores`, or else empty. Routes are declared without it. */
    readonly basePath: string;
  }
}

/** It goes into the page's HTML and into headers as it is, and so may hold nothing that would need escaping. */
const plainPath = /^(\/(?!\.+(\/|$))[\w.~-]+)*$/;

export function parseBasePath(option: string, text: unknown): string {
  const path = typeof text === 'string' ? text.replace(/\/$/, '') : undefined;
  if (path !== undefined && plainPath.test(path)) return path;
  const message = `${option} takes a path such as /scores, of letters, digits and - . _ ~, not ${JSON.stringify(text)}.`;
  throw new ScorebookError('serve.invalid-option', message);
}

/** A request's URL without the base path, or undefined if it lies outside. */
export function withinBase(basePath: string, url: string): string | undefined {
  if (!url.startsWith(basePath)) return undefined;
  const rest = url.slice(basePath.length);
  if (rest.startsWith('/')) return rest;
  return rest === '' || rest.startsWith('?') ? `/${rest}` : undefined;
}
