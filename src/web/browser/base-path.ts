/**
 * The path that the server has put the page under, such as `/scores`, or else empty. Everywhere else in the page, a
 * path is written without it: `/leagues`, and not `/scores/leagues`.
 */
export const basePath =
  globalThis.document?.querySelector<HTMLMetaElement>('meta[name="base-path"]')?.content.replace(/\/$/, '') ?? '';

/** What the names in the browser's storage begin with. Books under two paths of one site have their own tokens and keys. */
export const storagePrefix = `scorebook${basePath}.`;
