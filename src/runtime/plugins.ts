import { pathToFileURL } from 'node:url';
import { hasCode, messageOf, ScorebookError } from '../errors/scorebook-error.js';
import type { GameDefinition } from '../games/definition.js';

/** The definitions that these modules export, alone or in lists. Opening a book checks them. */
export async function loadPlugins(files: readonly string[] = []): Promise<GameDefinition[]> {
  const definitions = new Set<GameDefinition>();
  for (const file of files) {
    const found = Object.values(await load(file))
      .flat()
      .filter(seemsDefinition);
    if (found.length === 0) throw unusable(file, 'exports no game. Export what defineGame returns');
    for (const definition of found) definitions.add(definition);
  }
  return [...definitions];
}

async function load(file: string): Promise<Record<string, unknown>> {
  try {
    return (await import(pathToFileURL(file).href)) as Record<string, unknown>;
  } catch (error) {
    if (hasCode(error, 'ERR_UNKNOWN_FILE_EXTENSION')) throw unusable(file, 'is not JavaScript. Compile it first');
    throw unusable(file, `cannot be loaded: ${messageOf(error).replace(/ imported from .*plugins\.[jt]s$/, '')}`);
  }
}

function seemsDefinition(value: unknown): value is GameDefinition {
  return typeof value === 'object' && value !== null && ('opener' in value || ('kind' in value && 'rules' in value));
}

function unusable(file: string, why: string): ScorebookError {
  return new ScorebookError('definition.invalid', `The plug-in ${file} ${why}.`);
}
