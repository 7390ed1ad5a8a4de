import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function referencePath(file: string) {
  const folder = process.env.SCOREBOOK_REFERENCE_DATA;
  if (!folder) throw new Error('Set SCOREBOOK_REFERENCE_DATA to the folder that holds the reference data.');
  return join(folder, file);
}

export const referenceJson = (file: string) => JSON.parse(readFileSync(referencePath(file), 'utf8'));
