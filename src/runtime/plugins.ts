import { pathToFileURL } from 'node:url';
import { hasCode, messageOf, ScorebookError } from '../errors/scorebook-error.js';
import type { GameDefinition } from '../games/definition.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';

export interface Definitions {
  readonly games: readonly GameDefinition[];
  readonly projections: readonly ProjectionDefinition[];
}

/** The definitions that these modules export, alone or in lists. Opening a book checks them. */
export async function loadPlugins(files: readonly string[] = []): Promise<Definitions> {
  const definitions = new Set<object>();
  for (const file of files) {
    const found = Object.values(await load(file))
      .flat()
      .filter((value): value is object => typeof value === 'object' && value !== null)
      .filter(value => seemsGame(value) || seemsProjection(value));
    if (found.length === 0) {
      throw unusable(file, 'exports no game and no projection. Export what defineGame or defineProjection returns');
    }
    for (const definition of found) definitions.add(definition);
  }
  return { games: [...definitions].filter(seemsGame), projections: [...definitions].filter(seemsProjection) };
}

async function load(file: string): Promise<Record<string, unknown>> {
  try {
    return (await import(pathToFileURL(file).href)) as Record<string, unknown>;
  } catch (error) {
    if (hasCode(error, 'ERR_UNKNOWN_FILE_EXTENSION')) throw unusable(file, 'is not JavaScript. Compile it first');
    throw unusable(file, `cannot be loaded: ${messageOf(error).replace(/ imported from .*plugins\.[jt]s$/, '')}`);
  }
}

function seemsGame(value: object): value is GameDefinition {
  return 'opener' in value || ('kind' in value && 'rules' in value);
}

function seemsProjection(value: object): value is ProjectionDefinition {
  const { rows, total }: { readonly rows?: unknown; readonly total?: unknown } = value;
  return typeof rows === 'function' || typeof total === 'function';
}

function unusable(file: string, why: string): ScorebookError {
  return new ScorebookError('definition.invalid', `The plug-in ${file} ${why}.`);
}
